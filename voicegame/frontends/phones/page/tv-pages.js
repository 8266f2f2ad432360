// Nobody scrolls a TV. tv.css gives each panel its room, and what does not fit there comes round in pages.

import { draw, h } from "./draw.js";
import { paginate, textOf } from "./tv-excerpt.js";

const [SHORTEST_STAY, LONGEST_STAY] = [4000, 15_000]; // a full page is one that the table has heard, and skims
const STAY_PER_BYTE = 60; // about the pace of the mod's voice; bytes, since a Chinese character says more than a letter

const panels = new Map();
let wanted = [];

/**
 * Describe a panel. It shows the first of `versions` that fits, or else the last in pages. The pages go on turning
 * through updates, and start again only for a new `topic`.
 */
export function panel(name, versions, { topic = "", ...attributes } = {}) {
  if (panels.get(name)?.topic !== topic) {
    panels.get(name)?.stop();
    panels.set(name, new Panel(name, topic));
  }
  const described = Object.assign(panels.get(name), { versions });
  wanted.push(described);
  return h(`div.panel.${name}`, { key: `${name} ${topic}`, ...attributes }, described.content());
}

/** Versions of the same content, in type of these percentages of the smallest. */
export const sized = (sizes, ...content) => sizes.map((size) => h(`div.size-${size}`, content));

/** Once the panels are drawn, measure them. Each has the room left by those described before it. */
export function fitPanels() {
  for (const [name, each] of panels) {
    if (wanted.includes(each)) continue;
    each.stop();
    panels.delete(name);
  }
  for (const each of wanted) each.fit();
  wanted = [];
}

class Panel {
  pages = [];
  index = 0;

  constructor(name, topic) {
    Object.assign(this, { name, topic });
  }

  content(page = this.pages[this.index], count = this.pages.length, number = this.index + 1) {
    return [
      h("div.window", h("div.sheet", page)),
      count > 1 && h("p.folio", h("span", "page "), h("span", `${number} of ${count}`)),
    ];
  }

  fit() {
    const node = document.querySelector(`.panel.${this.name}`);
    if (node === this.node && this.measured === this.#circumstances()) return;
    this.node = node;
    node.removeAttribute("data-paged");
    const whole = this.versions.findIndex((version) => this.#fits(version, 1));
    node.toggleAttribute("data-paged", whole < 0);
    const last = this.versions[this.versions.length - 1];
    this.pages = whole < 0 ? paginate(last, (page) => this.#fits(page, 88)) : [this.versions[whole]];
    this.index = Math.min(this.index, this.pages.length - 1);
    this.#show();
    this.measured = this.#circumstances();
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  #circumstances() {
    return JSON.stringify([this.versions, this.node.clientWidth, this.node.clientHeight, innerWidth, innerHeight]);
  }

  #fits(page, count) {
    draw(this.node, this.content(page, count, count));
    const height = (selector) => this.node.querySelector(selector).getBoundingClientRect().height;
    return height(".sheet") <= height(".window") + 0.5;
  }

  #show() {
    draw(this.node, this.content());
    if (this.pages.length < 2) return this.stop();
    const bytes = new TextEncoder().encode(textOf(this.pages[this.index])).length;
    const stay = Math.min(Math.max(SHORTEST_STAY, bytes * STAY_PER_BYTE), LONGEST_STAY);
    this.timer ??= setTimeout(() => this.#turn(), stay);
  }

  #turn() {
    this.stop();
    this.index = (this.index + 1) % this.pages.length;
    this.#show();
  }
}
