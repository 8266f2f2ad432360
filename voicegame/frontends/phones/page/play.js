// The game as one seated player sees it.

import { h } from "./draw.js";
import { blank, know, question } from "./forms.js";
import { awaited, doing, headword, listed, reading, scores, title, waiting, winners } from "./table.js";

export function play(table, own, seat) {
  return [
    table.paused && seat.button("Carry on", () => seat.act({ action: "start" })),
    own.notice && h("p.notice", { key: "notice" }, own.notice),
    own.question && question(seat, own.question),
    stage(table, own, seat),
    scores(table, own.name),
  ];
}

/** What a screen reader is told, unasked: the things that call for the player. */
export function cue(table, own) {
  if (own.question) return [...own.question.notes, own.question.prompt].join(" ");
  if (own.notice) return own.notice;
  if (own.may_vote && table.favouring) return own.vote ? `Your favourite is number ${own.vote}.` : "Pick a favourite.";
  if (own.may_vote) return own.vote ? `You voted for number ${own.vote}.` : "You may vote now.";
  const unwritten = own.blanks.filter((each) => each.fake === null).map((each) => each.heading.word);
  if (unwritten.length) return `Write a fake for ${listed(unwritten)}.`;
  return own.blanks.length ? "Handed in." : table.phase === "voting" ? "Voting" : doing(table);
}

function stage(table, own, seat) {
  const { phase, heading } = table;
  if (phase === "over") return [winners(table), start(seat, "Play again")];
  if (phase === "joining") return lobby(own, seat);
  if (own.blanks.length) return [own.blanks.map((each) => blank(seat, each)), others(table, own, seat)];
  if (!heading) return !own.question && waiting(doing(table));
  const vote = (number) => seat.act({ action: "vote", word: heading.number, number });
  const ballot = { chosen: own.vote, sending: seat.voting, vote: own.may_vote && vote };
  return [
    headword(heading),
    phase === "writing"
      ? others(table, own, seat)
      : h("p.doing", { class: own.may_vote ? "yours" : null }, advice(table, own)),
    phase === "drawing" && heading.mod !== own.name && know(seat, heading.number),
    reading(table, ballot),
  ];
}

function advice(table, own) {
  if (own.may_vote && table.favouring) return own.vote ? "Tap another to change it" : "Tap your favourite fake";
  if (own.may_vote) return own.vote ? "Tap another to change your vote" : "Tap the one you believe";
  return doing(table);
}

function lobby(own, seat) {
  return h(
    "section.lobby",
    { key: "lobby" },
    h("p.eyebrow", "You’re in"),
    title(`Hello, ${own.name}`, { class: "long" }),
    h("p.gloss", "You’ll get an odd word. Make up a meaning, then pick out the true one."),
    start(seat, "Everyone’s here"),
  );
}

const start = (seat, label) =>
  seat.twice("start", label, "Tap again to start", () => seat.act({ action: "start" }), "primary");

function others(table, own, seat) {
  const names = awaited(table).filter((name) => name !== own.name);
  const word = (table.heading ?? own.blanks[0].heading).number;
  const goOn = () => seat.act({ action: "go_on", word });
  const free = own.blanks.every((each) => each.fake !== null);
  return (
    names.length > 0 &&
    h(
      "div.others",
      { key: "others" },
      h("p.doing", `Waiting for ${listed(names)}`),
      free && seat.twice(`go-on-${word}`, "Go on without them", "Tap again to go on", goOn),
    )
  );
}
