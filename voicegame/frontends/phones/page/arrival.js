// Taking a seat: one that is waiting under the player's name, or a new one.

import { h } from "./draw.js";
import { button } from "./taps.js";

const letters = (name) => name.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "");
const alike = (one, other) => letters(one).localeCompare(letters(other), "en", { sensitivity: "base" }) === 0;

let namesake = null; // of what was typed, until its typist says whether that is them

export function joinForm(table, longest, join, complain) {
  const seats = table.phase === "over" ? table.next_game : table.standings;
  const unclaimed = seats.filter((each) => !each.on_phone).map((each) => each.name);
  const free = [...unclaimed, ...table.leavers];
  const submit = (event) => {
    event.preventDefault();
    const name = event.target.elements.name.value.trim();
    namesake = free.find((other) => alike(other, name));
    if (!name) complain("Type your name first.");
    else if (namesake) complain("");
    else join(name);
  };
  const field = {
    id: "name",
    maxlength: longest.name,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "go",
    on: { input: () => namesake && answer(() => complain("")) },
  };
  return h(
    "form.card",
    { key: "join", on: { submit } },
    unclaimed.length > 0 && [
      h("p.label", { id: "unclaimed" }, "Already playing? Tap your name."),
      h(
        "div.names",
        { role: "group", "aria-labelledby": "unclaimed" },
        unclaimed.map((name) => button(name, () => join(name), { key: name })),
      ),
    ],
    h("label", { for: "name" }, unclaimed.length ? "Or join with a new name" : "Your name"),
    h("input", field),
    free.includes(namesake) ? isThatYou(namesake, unclaimed, join, complain) : h("button.primary", "Join"),
  );
}

function answer(then) {
  namesake = null;
  then();
}

function isThatYou(name, unclaimed, join, complain) {
  const another = () => {
    complain("Add an initial, or use a nickname, so that the mod can tell you apart.");
    document.getElementById("name").focus();
  };
  const known = unclaimed.includes(name) ? "is playing already" : "played earlier";
  return h(
    "div.choices",
    h("p.label", { role: "alert" }, `${name} ${known}. Is that you?`),
    button("Yes, that’s me", () => answer(() => join(name))),
    button("No, I’m new", () => answer(another)),
  );
}
