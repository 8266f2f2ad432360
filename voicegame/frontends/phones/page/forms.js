// What one player writes and answers in private. `seat` is made by phone.js for whoever holds the phone.

import { h } from "./draw.js";
import { headword } from "./table.js";

const submitted = (run) => ({
  submit(event) {
    event.preventDefault();
    run();
  },
});

function textBox(id, text, typed, attributes) {
  const on = {
    input: (event) => typed(event.target.value),
    keydown(event) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault(); // a definition is one line
      event.target.form.querySelector("button.primary").click();
    },
  };
  return h("textarea", {
    id,
    initial: text,
    rows: 3,
    dir: "auto",
    enterkeyhint: "send",
    autocomplete: "off",
    on,
    ...attributes,
  });
}

/** A draft outlives its handing in, closed, so that a slip that is sent back need not be typed again. */
export function blank(seat, { heading, fake }) {
  const key = `fake-${heading.number}-${encodeURIComponent(heading.word)}`; // numbers start again in the next game
  const draft = seat.draft(key) ?? { text: fake ?? "", open: false };
  const body = fake === null || draft.open ? editor(seat, key, heading, fake, draft) : handedIn(seat, key, fake, draft);
  return h("section.blank", { key }, headword(heading), body);
}

function editor(seat, key, { number: word, word: spelling }, fake, { text }) {
  const over = [...text.trim()].length - seat.longest.fake;
  const close = () => seat.keepDraft(key, { text: seat.draft(key)?.text ?? text, open: false });
  const handIn = async () => {
    if (!text.trim()) return seat.complain("Write something first, or let the house bluff for you.");
    if (over > 0) return seat.complain(`A fake can have ${seat.longest.fake} characters at most.`);
    if ((await seat.act({ action: "hand_in", word, text })) && seat.draft(key)?.text === text) close();
  };
  const bluff = async () => (await seat.act({ action: "bluff", word })) && close();
  const typed = (text) => seat.keepDraft(key, { text, open: true });
  return h(
    "form.card",
    { on: submitted(handIn) },
    h("label", { for: key }, "Your fake", h("span.unseen", ` for ${spelling}`)),
    textBox(key, text, typed, {
      placeholder: "What might it mean?",
      "aria-describedby": `${key}-room`,
      "aria-invalid": over > 0,
    }),
    h(
      "p.room",
      { id: `${key}-room`, class: over > 0 ? "over" : null },
      over > 0 ? `${over} too many` : `${-over} left`,
    ),
    h("button.primary", { "aria-busy": seat.sending("hand_in", word) }, "Hand it in"),
    h(
      "div.pair",
      seat.button("Bluff for me", bluff, { "aria-busy": seat.sending("bluff", word) }),
      fake === null ? know(seat, word) : seat.button("Keep the last one", close),
    ),
  );
}

function handedIn(seat, key, fake, draft) {
  const change = () => {
    seat.keepDraft(key, { text: fake || draft.text, open: true });
    document.getElementById(key)?.focus();
  };
  return h(
    "div.card.done",
    h("p.eyebrow", "Handed in"),
    fake ? h("p.text", { dir: "auto" }, fake) : h("p.text", h("i", "The house will bluff for you.")),
    seat.button(fake ? "Change it" : "Write my own", change),
  );
}

export const know = (seat, word) =>
  seat.twice(`know-${word}`, "I know this word", "Tap again to redraw", () => seat.act({ action: "know", word }));

export function question(seat, { number, prompt, notes, choices }) {
  const key = `question-${number}-${prompt}`; // numbers start again when a game is resumed
  const answer = async (text) => (await seat.act({ action: "answer", number, text })) && seat.keepDraft(key, null);
  const text = seat.draft(key)?.text ?? "";
  return h(
    "form.card.question",
    { key, "aria-labelledby": "prompt", on: submitted(() => text.trim() && answer(text)) },
    h("p.eyebrow", "For your eyes only"),
    notes.length > 0 &&
      h(
        "ul.notes",
        { role: "list" },
        notes.map((note) => h("li", { dir: "auto" }, note)),
      ),
    h("h2", { id: "prompt", tabindex: -1 }, prompt),
    choices.length
      ? choices.map((choice) => seat.button(choice, () => answer(choice)))
      : [
          textBox("answer", text, (text) => seat.keepDraft(key, { text }), { "aria-labelledby": "prompt" }),
          h("button.primary", { "aria-busy": seat.sending("answer") }, "Send"),
        ],
  );
}

export function joinForm(table, longest, join, button) {
  const unclaimed = table.standings.filter((each) => !each.on_phone);
  const field = {
    id: "name",
    maxlength: longest.name,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "go",
  };
  return h(
    "form.card",
    { on: submitted(() => join(document.getElementById("name").value.trim())) },
    unclaimed.length > 0 && [
      h("p.label", { id: "unclaimed" }, "Already playing? Tap your name."),
      h(
        "div.names",
        { role: "group", "aria-labelledby": "unclaimed" },
        unclaimed.map(({ name }) => button(name, () => join(name), { key: name })),
      ),
    ],
    h("label", { for: "name" }, unclaimed.length ? "Or join with a new name" : "Your name"),
    h("input", field),
    h("button.primary", "Join"),
  );
}
