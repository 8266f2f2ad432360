// What one player writes and answers. `seat` is made by phone.js for whoever holds the phone.

import { h } from "./draw.js";
import { headword } from "./table.js";
import { button, twice } from "./taps.js";

/** `run` is given the form's box. What that shows is what is sent: the stored draft may be another tab's. */
const submitted = (run) => ({
  submit(event) {
    event.preventDefault();
    run(event.target.querySelector("textarea"));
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

const draftKey = ({ number, word }) => `fake-${number}-${encodeURIComponent(word)}`; // numbers recur in the next game

/** A resumed game has forgotten which fakes were being changed, but their drafts are still open. */
export function reclaimChanges(seat, own) {
  for (const { heading, fake, changing } of own.aloof ? [] : own.blanks)
    if (fake !== null && !changing && seat.draft(draftKey(heading))?.open && !seat.lately(heading.number))
      seat.act({ action: "change", word: heading.number });
}

/** A draft outlives its handing in, closed, so that a slip that is sent back need not be typed again. */
export function blank(seat, { heading, fake, changing }) {
  const [word, key] = [heading.number, draftKey(heading)];
  const draft = seat.draft(key) ?? { text: fake ?? "", open: false };
  const open = fake === null || changing || seat.lately(word)?.action === "change" || seat.sending("hand_in", word);
  const body = open ? editor(seat, key, heading, fake, draft) : handedIn(seat, key, word, fake, draft);
  return h("section.blank", { key }, headword(heading), body);
}

function editor(seat, key, { number: word, word: spelling }, fake, draft) {
  const text = document.getElementById(key)?.value ?? draft.text;
  const over = [...text.trim()].length - seat.longest.fake;
  const close = (request) => {
    seat.keepDraft(key, { text: document.getElementById(key).value, open: false });
    return seat.act(request);
  };
  const handIn = async (box) => {
    const text = box.value;
    if (!text.trim()) return seat.complain("Write something first, or let the house bluff for you.");
    if (over > 0) return seat.complain(`A fake can have ${seat.longest.fake} characters at most.`);
    const granted = await close({ action: "hand_in", word, text });
    if (granted && box.value !== text) seat.act({ action: "change", word }); // they went on typing
  };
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
      button("Bluff for me", () => close({ action: "bluff", word }), { "aria-busy": seat.sending("bluff", word) }),
      fake === null ? know(seat, word) : button("Keep the last one", () => close({ action: "keep", word })),
    ),
  );
}

function handedIn(seat, key, word, fake, draft) {
  const change = () => {
    seat.keepDraft(key, { text: fake || draft.text, open: true });
    seat.act({ action: "change", word });
    document.getElementById(key)?.focus();
  };
  return receipt(fake, button(fake ? "Change it" : "Write my own", change));
}

export const receipt = (fake, more) =>
  h(
    "div.card.done",
    h("p.eyebrow", "Handed in"),
    fake ? h("p.text", { dir: "auto" }, fake) : h("p.text", h("i", "The house will bluff for you.")),
    more,
  );

export const know = (seat, word) =>
  twice(`know-${word}`, "I know this word", "Tap again to redraw", () => seat.act({ action: "know", word }));

/** One that is put to this player alone. */
export function question(seat, { number, prompt, notes, choices, way_back }) {
  const key = `question-${number}`;
  const answer = async (text) => (await seat.act({ action: "answer", number, text })) && seat.keepDraft(key, null);
  const send = ({ value }) => (value.trim() ? answer(value) : seat.complain("Write something first."));
  const typed = (text) => seat.keepDraft(key, { text });
  return h(
    "form.card.question",
    { key, "aria-labelledby": "prompt", on: submitted(send) },
    h("p.eyebrow", "For your eyes only"),
    notes.length > 0 &&
      h(
        "ul.notes",
        { role: "list" },
        notes.map((note) => h("li", { dir: "auto" }, note)),
      ),
    h("h2", { id: "prompt", tabindex: -1 }, prompt),
    choices.length === 0 && [
      textBox("answer", seat.draft(key)?.text, typed, { "aria-labelledby": "prompt" }),
      h("button.primary", { "aria-busy": seat.sending("answer") }, "Send"),
    ],
    h(
      "div.choices",
      choices.map((choice) => button(choice, () => answer(choice))),
      way_back && button(way_back, () => answer("")),
    ),
  );
}

/** One that the whole table hears. */
export function poll(seat, { number, prompt, choices, weighty }) {
  const choose = (text) => {
    const answer = () => seat.act({ action: "answer", number, text });
    if (weighty.includes(text)) return twice(`${number} ${text}`, text, `Tap again: ${text}`, answer);
    return button(text, answer, { class: text === "Start" ? "primary" : null });
  };
  return h(
    "section.poll",
    { key: `poll-${number}`, "aria-labelledby": "asked" },
    h("p", { id: "asked" }, prompt),
    h("div.choices", choices.map(choose)),
  );
}
