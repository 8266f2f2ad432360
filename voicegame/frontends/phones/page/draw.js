// The only code that touches the DOM's content. Text goes in through textContent, so it can never be markup, and an
// element that is still wanted is kept where it is, so that an update costs no focus, caret or half-typed word.

const SVG = new Set(["svg", "path"]);

/** Describe an element: h("p.note", {role: "status"}, "text", ...). A child that is false, null or "" leaves a gap. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const given = rest[0]?.constructor === Object && !rest[0].tag ? rest.shift() : {};
  // `initial` is a field's first value. From then on the field belongs to whoever types in it.
  const { key, initial, on = {}, ...attributes } = given;
  attributes.class = [...classes, attributes.class].filter(Boolean).join(" ") || null;
  return { tag, key, initial, on, attributes, children: rest };
}

export function draw(parent, children) {
  const wanted = keyed(children, "");
  const present = new Map();
  for (const node of [...parent.childNodes]) {
    if (wanted.has(node.drawnAs)) present.set(node.drawnAs, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = present.get(key) ?? Object.assign(create(child), { drawnAs: key });
    update(node, child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function keyed(children, path, found = new Map()) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) keyed(child, `${path}${index}.`, found);
    else if (child || child === 0)
      found.set(`${child.tag ?? "text"} ${child.key === undefined ? path + index : `#${child.key}`}`, child);
  });
  return found;
}

function create({ tag, initial }) {
  if (!tag) return document.createTextNode("");
  const node = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (initial) node.value = initial;
  return node;
}

function update(node, child) {
  if (!child.tag) {
    if (node.textContent !== String(child)) node.textContent = child;
    return;
  }
  const { attributes, on } = child;
  for (const name of Object.keys({ ...node.drawn?.attributes, ...attributes })) {
    const value = attributes[name];
    if (value === undefined || value === null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  for (const event of Object.keys({ ...node.drawn?.on, ...on })) node[`on${event}`] = on[event] ?? null;
  node.drawn = { attributes, on };
  draw(node, child.children);
}
