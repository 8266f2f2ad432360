// A phone: who holds it, which screen that calls for, and the sending of requests.

import { draw, h } from "./draw.js";
import { joinForm } from "./forms.js";
import { Link, post } from "./link.js";
import { cue, play } from "./play.js";
import { draftOf, keep, keepDraft, pocket, scannedCode, seatOf } from "./pocket.js";
import {
  banner,
  captions,
  codeForm,
  doing,
  headword,
  invitation,
  reading,
  scores,
  title,
  waiting,
  winners,
} from "./table.js";

const JOIN_PATIENCE = 120_000; // how long a token is kept for a join that was never answered

let code = scannedCode() ?? pocket().code;
let table = null;
let owns = new Map(); // token → what its player alone may see
let holder = null; // the token of whoever has the phone in hand; null behind the curtain
let joining = null; // the token whose player takes the phone as soon as the seat is theirs
let detour = null; // "menu" or "join", over the game
let refusal = null; // why there is no table to show
let complaint = "";
let armed = null; // the button that has had the first of its two taps
let said = []; // captions, latest first
let offered = "";
const underway = new Set();

const tokens = () => pocket().seats.map((seat) => seat.token);
const link = new Link({ hello, viewed, refused, changed: render });

function hello() {
  offered = tokens().join();
  return { code, tokens: tokens() };
}

function viewed(view, asked) {
  if (view.table.phase !== table?.phase) complaint = "";
  if (view.table.caption && view.table.caption !== said[0]) said = [view.table.caption, ...said.slice(0, 19)];
  if (refusal) complaint = "";
  [table, refusal, code] = [view.table, null, link.welcome.code];
  const first = !owns.size;
  owns = new Map(asked.map((token, index) => [token, view.seats[index]]).filter(([, own]) => own));
  keep((kept) => {
    kept.code = code;
    kept.seats = kept.seats.filter((seat) => {
      if (owns.has(seat.token)) delete seat.since;
      return owns.has(seat.token) || !asked.includes(seat.token) || Date.now() - seat.since < JOIN_PATIENCE;
    });
  });
  if (holder && !owns.has(holder)) [holder, detour, complaint] = [null, null, "That seat is no longer on this phone."];
  if (owns.has(joining)) [holder, joining, detour, complaint] = [joining, null, null, ""];
  if (first && owns.size === 1) [holder] = owns.keys();
  render();
}

function refused(answer) {
  refusal = answer;
  const starting = answer.why === "starting";
  complaint = starting || (answer.why === "code" && !code) ? "" : answer.refused;
  if (answer.why === "code") [table, holder, detour, code, owns] = [null, null, null, "", new Map()];
  render();
}

function enter(typed) {
  code = typed;
  link.connect();
}

function complain(text) {
  complaint = text;
  render();
}

async function send(request, token = holder) {
  const same = (other) => other.token === token && JSON.stringify(other.request) === JSON.stringify(request);
  if ([...underway].some(same)) return false;
  const errand = { token, request };
  underway.add(errand);
  complain("");
  const answer = await post("/act", request, token);
  underway.delete(errand);
  complain(token === holder ? (answer.refused ?? "") : complaint); // the phone may have been passed on meanwhile
  return !answer.refused;
}

async function join(name) {
  if (!name) return complain("Type your name first.");
  if (underway.has(join)) return;
  underway.add(join);
  let answer = await post("/token", { code });
  const { token } = answer;
  if (token) {
    keep((kept) => (kept.seats = [...kept.seats.slice(-23), { token, since: Date.now(), drafts: {} }]));
    joining = token;
    link.connect();
    answer = await post("/act", { action: "join", text: name }, token);
    if (answer.refused && answer.why !== "unsettled")
      keep((kept) => (kept.seats = kept.seats.filter((seat) => seat.token !== token)));
  }
  underway.delete(join);
  complain(owns.has(token) ? "" : (answer.refused ?? ""));
}

function go(nextHolder, nextDetour = null) {
  [holder, detour, joining] = [nextHolder, nextDetour, null];
  complain("");
}

const button = (label, click, attributes = {}) => h("button", { type: "button", on: { click }, ...attributes }, label);

/** For what cannot be taken back: a stray thumb only arms it. */
function twice(key, label, again, run, kind = "") {
  const click = () => {
    armed = armed === key ? null : key;
    if (armed) render();
    else run();
  };
  return button(armed === key ? again : label, click, {
    key,
    class: armed === key ? "armed" : kind,
    "aria-live": "polite",
  });
}

function seatFor(token) {
  const requests = [...underway].filter((each) => each.token === token).map((each) => each.request);
  return {
    longest: link.welcome.longest,
    voting: requests.find((each) => each.action === "vote")?.number,
    sending: (action, word) => requests.some((each) => each.action === action && each.word === word),
    act: (request) => send(request, token),
    draft: (key) => draftOf(token, key),
    keepDraft(key, draft) {
      keepDraft(token, key, draft);
      render();
    },
    button,
    twice,
    complain,
  };
}

function arrival() {
  if (owns.size) {
    return [title("Who else is playing?", { class: "long" }), joinForm(table, link.welcome.longest, join, button)];
  }
  if (table.phase === "over") return [winners(table), scores(table)];
  return [title("Take a seat"), joinForm(table, link.welcome.longest, join, button), onlooking()];
}

const onlooking = () => [
  table.heading && [headword(table.heading), h("p.doing", doing(table)), reading(table)],
  scores(table),
];

function curtain() {
  const wanted = (own) => own.question || (own.may_vote && !own.vote) || own.blanks.some((each) => each.fake === null);
  const take = ([token, own]) =>
    button(`I’m ${own.name}`, () => go(token), { key: token, class: wanted(own) ? "primary" : null });
  const choice = h(
    "section.card.curtain",
    h("p.eyebrow", "No peeking"),
    title("Pass the phone", { class: "long" }),
    [...owns].map(take),
  );
  return [choice, table.phase === "over" ? [winners(table), scores(table)] : onlooking()];
}

function menu() {
  const { spoken } = pocket();
  const release = async () => {
    const token = holder;
    if (!(await send({ action: "release" }))) return;
    keep((kept) => (kept.seats = kept.seats.filter((seat) => seat !== seatOf(token, kept))));
    go(null);
  };
  const toggle = () => {
    keep((kept) => (kept.spoken = !spoken));
    render();
  };
  return [
    title(owns.get(holder).name, { class: "long" }),
    button("Add a player to this phone", () => go(holder, "join")),
    twice("release", "Carry on without a phone", "Tap again to give up this seat", release),
    button(`Captions to screen reader: ${spoken ? "on" : "off"}`, toggle),
    h("h2", "Invite someone"),
    invitation(link.welcome),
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

function screen() {
  if (!table && (refusal?.why === "code" || refusal?.why === "guesses" || !(code || offered)))
    return ["code", codeForm(enter)];
  if (!table) return ["waiting", waiting(refusal?.why === "starting" ? "The game is starting…" : "Finding the game…")];
  if (!owns.size || detour === "join") return ["join", arrival()];
  if (!holder) return ["curtain", curtain()];
  if (detour === "menu") return ["menu", menu()];
  return [holder, play(table, owns.get(holder), seatFor(holder))];
}

function bar(own) {
  const menuButton =
    own &&
    (detour
      ? button("Back to the game", () => go(holder))
      : button(own.name, () => go(holder, "menu"), { class: "me", "aria-label": `${own.name}: menu` }));
  const pass = own && !detour && owns.size > 1 && button("Pass the phone", () => go(null), { class: "pass" });
  return h("header", pass || h("span.brand", table?.rules ?? "voicegame"), menuButton);
}

let shown = {};

function render() {
  const [key, content] = screen();
  const own = owns.get(holder);
  const focused = document.activeElement !== document.body;
  draw(document.getElementById("page"), [
    bar(own),
    h("main", { key }, content),
    h("div.complaint", { role: "alert" }, complaint && h("p", { on: { click: () => complain("") } }, complaint)),
    h("footer", banner(table, link, refusal), table && captions(table.caption, pocket().spoken)),
    h("p.unseen", { role: "status" }, own && cue(table, own)),
  ]);
  const before = shown;
  const step = ["reading", "voting"].includes(table?.phase) ? "reading" : table?.phase;
  shown = { step: [key, step, table?.heading?.number, own?.question?.number].join(), current: table?.current };
  if (focused && document.activeElement === document.body)
    document.querySelector("#prompt, h1")?.focus({ preventScroll: true });
  if (document.activeElement.matches("input, textarea")) return;
  if (shown.step !== before.step) scrollTo(0, 0);
  // Follow the mod down the list, but never move a definition from under a thumb that may vote.
  if (shown.current !== before.current && own && !own.may_vote)
    document.querySelector("li.current")?.scrollIntoView({ block: "nearest" });
}

addEventListener(
  "click",
  ({ target }) => {
    if (!armed || target.closest(".armed")) return;
    armed = null;
    queueMicrotask(render);
  },
  { capture: true },
);
addEventListener("input", () => complaint && complain(""));
addEventListener("hashchange", () => enter(scannedCode() ?? code));
addEventListener("storage", () => tokens().join() !== offered && link.connect());
document.addEventListener("visibilitychange", () => document.hidden && owns.size > 1 && go(null));

if (code || tokens().length) link.connect();
render();
