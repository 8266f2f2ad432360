// The game as one seated player sees it.

import { h } from "./draw.js";
import { blank, know, question, receipt } from "./forms.js";
import { awaited, doing, headword, listed, newLineUp, reading, scores, title, waiting, winners } from "./table.js";
import { button, twice } from "./taps.js";

const ALOOF = {
  mod: "You are the mod, so you neither write nor vote on this word.",
  latecomer: "You play from the next word. Watch this one!",
  passed_over: "The table went on without your fake. You still get a vote.",
  cut_short: "The table went on before you had changed your fake, so the one you handed in stands.",
  no_vote: "The mod has no vote from you on this word.",
};

/** Nothing appears above the definitions while they can be tapped, as it would move them. */
const notice = (own) => own.notice || (!own.may_vote && !own.question && ALOOF[own.aloof]);

export function play(table, own, seat) {
  return [
    table.paused && table.phase !== "over" && button("Carry on", () => seat.act({ action: "start" })),
    notice(own) && h("p.notice", { key: "notice" }, notice(own)),
    own.question && question(seat, own.question),
    stage(table, own, seat),
    scores(table, own.name),
  ];
}

/** What a screen reader is told, unasked: the things that call for the player. */
export function cue(table, own) {
  if (own.question) return [...own.question.notes, own.question.prompt].join(" ");
  if (notice(own)) return notice(own);
  if (own.may_vote && table.favouring) return own.vote ? `Your favourite is number ${own.vote}.` : "Pick a favourite.";
  if (own.may_vote) return own.vote ? `You voted for number ${own.vote}.` : "You may vote now.";
  const unwritten = own.blanks.filter((each) => each.fake === null).map((each) => each.heading.word);
  if (unwritten.length) return `Write a fake for ${listed(unwritten)}.`;
  return own.blanks.length ? "Handed in." : table.phase === "voting" ? "Voting" : doing(table);
}

export const callName = ({ call }) =>
  call && h("p.notice", { key: "call" }, "Your name is easily misheard here. To vote aloud, say ", h("b", call), ".");

function stage(table, own, seat) {
  const { phase, heading } = table;
  if (phase === "over") return [winners(table), !seat.closed && afterwards(table, own, seat)];
  if (phase === "joining") return lobby(table, own, seat);
  if (own.blanks.length) return [own.blanks.map((each) => blank(seat, each)), others(table, own, seat)];
  if (!heading) return !own.question && waiting(doing(table));
  const vote = (number) => seat.act({ action: "vote", word: heading.number, number });
  const sending = seat.sending("vote", heading.number) && seat.lately(heading.number).number;
  return [
    headword(heading),
    phase === "writing" ? others(table, own, seat) : !own.question && advice(table, own),
    phase === "drawing" && heading.mod !== own.name && know(seat, heading.number),
    own.fake && receipt(own.fake),
    reading(table, { chosen: own.vote, sending, vote: own.may_vote && vote }),
  ];
}

/** Every wording takes up its room all the time, so that the definitions below stay put. */
function advice(table, own) {
  const early = table.phase === "voting" && !own.vote && !own.aloof;
  if (!own.may_vote) return h("p.doing", early ? "You can tap when it is your turn" : doing(table));
  const wordings = table.favouring
    ? ["Tap your favourite fake", "Tap another to change it"]
    : ["Tap the one you believe", "Tap another to change your vote", "Passed over, but you can still tap"];
  const apt = own.vote ? 1 : own.aloof === "no_vote" && !table.favouring ? 2 : 0;
  return h(
    "p.doing.yours",
    wordings.map((text, index) => h("span", { class: index === apt ? null : "idle" }, text)),
  );
}

function lobby(table, own, seat) {
  return h(
    "section.lobby",
    { key: "lobby" },
    h("p.eyebrow", "You’re in"),
    title(`Hello, ${own.name}`, { class: "long" }),
    h("p.gloss", "You’ll get an odd word. Make up a meaning, then pick out the true one."),
    callName(own),
    seat.poll || (table.everyone_here ? h("p.doing", doing(table)) : start(seat, "Everyone’s here")),
  );
}

function afterwards(table, own, seat) {
  const next = newLineUp(table);
  const finish = () => seat.act({ action: "finish" });
  return [
    next && h("p.doing", `In the next game: ${next}`),
    table.standings.every((each) => each.name !== own.name) && callName(own),
    start(seat, "Play again"),
    !table.signed_off && twice("finish", "Finish for tonight", "Tap again to finish for everyone", finish),
  ];
}

const start = (seat, label) =>
  twice(label, label, "Tap again to start", () => seat.act({ action: "start" }), "primary");

function others(table, own, seat) {
  if (table.consulting) return !own.question && h("p.doing", doing(table));
  const names = awaited(table).filter((name) => name !== own.name);
  const word = (table.heading ?? own.blanks[0].heading).number;
  const goOn = () => seat.act({ action: "go_on", word });
  const free = own.blanks.every((each) => each.fake !== null && !each.changing);
  if (!names.length) return free && h("p.doing", doing(table));
  return h(
    "div.others",
    { key: "others" },
    h("p.doing", `Waiting for ${listed(names)}`),
    free && twice(`go-on-${word}`, "Go on without them", "Tap again to go on", goOn),
  );
}
