// Buttons for real thumbs. The second half of a double tap lands on whatever the first half put there, and a question
// can arrive under a thumb that is already falling. So for a moment, such buttons take no tap.

import { h } from "./draw.js";

const BOUNCE = 600;

let untouched = null; // after a tap: every other button, and how it looked then
let armed = null; // the key of the button that has had the first of its two taps
let redraw = () => {};
let [bounce, recheck] = [0, 0];

const buttons = () => [...document.querySelectorAll("button")];
const top = (button) => Math.round(button.getBoundingClientRect().top + (button.closest("footer") ? 0 : scrollY));
const look = (button) => `${button.firstChild?.textContent} ${top(button)}`;

export const button = (label, click, attributes = {}) =>
  h("button", { type: "button", on: { click }, ...attributes }, label);

/** For what cannot be taken back: a stray thumb only arms it. */
export function twice(key, label, again, run, kind = "") {
  const click = () => {
    armed = armed === key ? null : key;
    if (armed) redraw();
    else run();
  };
  const attributes = { key, class: armed === key ? "armed" : kind, "aria-live": "polite" };
  return button(armed === key ? again : label, click, attributes);
}

/** To be called after each drawing. */
export function steady() {
  if (!document.querySelector(".armed")) armed = null;
  clearTimeout(recheck);
  for (const button of buttons()) {
    button.arrived ??= performance.now();
    const sudden = button.matches(".choices *") && performance.now() < button.arrived + BOUNCE;
    if (sudden || (untouched && untouched.get(button) !== look(button))) button.setAttribute("aria-disabled", true);
    else button.removeAttribute("aria-disabled");
  }
  if (document.querySelector("[aria-disabled]")) recheck = setTimeout(steady, 50);
}

export function mindTaps(render) {
  redraw = render;
  addEventListener("click", tapped, { capture: true });
}

function tapped(event) {
  const target = event.target.closest("button");
  const byThumb = target && event.detail > 0; // a key does not bounce
  if (byThumb && target.hasAttribute("aria-disabled")) {
    event.preventDefault();
    return event.stopPropagation();
  }
  if (byThumb) {
    untouched = new Map(buttons().map((button) => [button, button !== target && look(button)]));
    clearTimeout(bounce);
    bounce = setTimeout(() => (untouched = null), BOUNCE);
    steady();
  }
  if (!armed || target?.matches(".armed")) return;
  armed = null;
  setTimeout(redraw);
}
