// Cutting a description of elements (see draw.js) at places in its text, with the markup kept around each piece.

const BLOCKS = new Set(["h1", "li", "p"]);
const LONGEST_WORD = 30; // a longer one may be cut, rather than leave most of a page empty

/** Headings and numbers are repeated on every page that has some of what they belong to. */
const repeated = (node) => node.tag === "h2" || node.attributes.class === "number";

const childrenOf = (node) => (Array.isArray(node) ? node : node.children);
const isText = (node) => typeof node === "string" || typeof node === "number";

export function textOf(node) {
  if (isText(node)) return String(node);
  return !node || (node.tag && repeated(node)) ? "" : childrenOf(node).map(textOf).join("");
}

/** The part of `node` between two offsets in its text. */
export function excerpt(node, from, to) {
  const text = textOf(node);
  if (!text) return node;
  if (to <= 0 || from >= text.length) return null;
  if (isText(node)) return text.slice(Math.max(0, from), to);
  let passed = 0;
  const children = childrenOf(node).map((child) => {
    const part = excerpt(child, from - passed, to - passed);
    passed += textOf(child).length;
    return part;
  });
  return node.tag ? { ...node, children } : children;
}

/** Cut `node` into as few excerpts as `fits` allows: between blocks, or else between words, or else letters. */
export function paginate(node, fits) {
  const text = textOf(node);
  const ends = [...blockEnds(node, 0), text.length];
  const pages = [];
  for (let from = 0, to; from < text.length; from = to) {
    const fitsUpTo = (end) => fits(excerpt(node, from, end));
    const ahead = ends.filter((end) => end > from);
    to = furthest(ahead, fitsUpTo) ?? cutInside(text, from, ahead[0], fitsUpTo);
    pages.push(excerpt(node, from, to));
  }
  return pages.length ? pages : [node];
}

function blockEnds(node, offset) {
  if (isText(node) || !textOf(node)) return [];
  if (BLOCKS.has(node.tag)) return [offset + textOf(node).length];
  return childrenOf(node).flatMap((child) => {
    const start = offset;
    offset += textOf(child).length;
    return blockEnds(child, start);
  });
}

function cutInside(text, from, end, fitsUpTo) {
  let offset = from;
  const cuts = letters(text.slice(from, end)).map((letter) => (offset += letter.length));
  const cut = furthest(cuts, fitsUpTo) ?? cuts[0];
  const space = text.lastIndexOf(" ", cut);
  return space > from && cut - space < LONGEST_WORD ? space + 1 : cut;
}

/** An emoji or an accented letter may be several characters. */
const letters = (text) =>
  Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(text), (each) => each.segment) : [...text];

function furthest(cuts, fitsUpTo) {
  let [good, bad] = [-1, cuts.length];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (fitsUpTo(cuts[middle])) good = middle;
    else bad = middle;
  }
  return cuts[good];
}
