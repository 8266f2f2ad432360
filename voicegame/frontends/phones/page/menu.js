// The screens that lie over the game: the menu, and the last word's reveal.

import { h } from "./draw.js";
import { callName } from "./play.js";
import { addresses, headword, qrCode, reading, title } from "./table.js";
import { button, twice } from "./taps.js";

export function menu(own, { welcome, said, spoken, lookBack, addPlayer, giveUp, toggleSpoken }) {
  return [
    title(own.name, { class: "long" }),
    callName(own),
    lookBack,
    button("Add a player to this phone", addPlayer),
    twice("release", "Carry on without a phone", "Tap again to give up this seat", () => giveUp("release")),
    twice("leave", "Leave the game", "Tap again to leave", () => giveUp("leave")),
    button(`Captions to screen reader: ${spoken ? "on" : "off"}`, toggleSpoken),
    h("h2", "Invite someone"),
    invitation(welcome),
    said.length > 0 && [
      h("h2", "The mod said"),
      h(
        "ol.said",
        { role: "list" },
        said.map((line) => h("li", line)),
      ),
    ],
  ];
}

const invitation = (welcome) =>
  h("div.invitation", qrCode(welcome), h("p", addresses(welcome), h("span.code", h("small", "code "), welcome.code)));

export const lastReveal = (previous) => [
  h("p.eyebrow", "The last reveal"),
  headword(previous.heading),
  reading(previous),
];
