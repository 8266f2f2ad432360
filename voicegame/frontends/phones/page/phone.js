// A phone: who holds it, and which screen that calls for.

import { joinForm } from "./arrival.js";
import { detour, followHistory, stay, turnTo } from "./detours.js";
import { draw, h } from "./draw.js";
import { lately, run, underway } from "./errands.js";
import { poll, reclaimChanges } from "./forms.js";
import { BAD_CODE, Link, post } from "./link.js";
import { lastReveal, menu } from "./menu.js";
import { cue, play } from "./play.js";
import { draftOf, forgetCode, keep, keepDraft, pocket, scannedCode } from "./pocket.js";
import {
  IN_THE_BANNER,
  banner,
  captions,
  codeForm,
  doing,
  headword,
  reading,
  scores,
  title,
  waiting,
  winners,
} from "./table.js";
import { button, mindTaps, steady } from "./taps.js";

const JOIN_PATIENCE = 120_000; // how long a token is kept for a join that was never answered
const PASSING = 6000; // how long a complaint shows if nobody can do anything about it

let code = scannedCode() ?? pocket().code;
let table = null;
let owns = new Map(); // token → what its player alone may see
let holder = null; // the token of whoever has the phone in hand; null behind the curtain
let joining = null; // the token whose player takes the phone as soon as the seat is theirs
let askingToJoin = false;
let refusal = null; // why there is no table to show
let complaint = "";
let fading = 0;
let said = []; // captions, latest first
let offered = "";
let welcomed = null; // a new welcome is a new connection

const tokens = () => pocket().seats.map((seat) => seat.token);
const forget = (token) => keep((kept) => (kept.seats = kept.seats.filter((seat) => seat.token !== token)));
const link = new Link({ hello, viewed, refused, changed: render });

function hello() {
  offered = tokens().join();
  return { code, tokens: tokens() };
}

/** A stretch of the game. Between two of them a shared phone lies on the table, and the next may open with a secret. */
const stretch = ({ phase, heading, consulting }) =>
  [phase === "voting" ? "reading" : phase, phase !== "writing" && heading?.number, consulting].join();

function viewed(view, asked) {
  const [moved, before] = [table && stretch(view.table) !== stretch(table), owns.size];
  if (moved || refusal) complaint = "";
  if (view.table.caption && view.table.caption !== said[0]) said = [view.table.caption, ...said.slice(0, 19)];
  [table, refusal, code] = [view.table, null, link.welcome.code];
  owns = new Map(asked.map((token, index) => [token, view.seats[index]]).filter(([, own]) => own));
  keep((kept) => {
    kept.code = code;
    kept.seats = kept.seats.filter((seat) => {
      if (owns.has(seat.token)) delete seat.since;
      return owns.has(seat.token) || !asked.includes(seat.token) || Date.now() - seat.since < JOIN_PATIENCE;
    });
  });
  if (!before && owns.size) stay();
  if (welcomed !== link.welcome) owns.forEach((own, token) => reclaimChanges(seatFor(token), own));
  welcomed = link.welcome;
  if (moved && detour === "previous" && table.definitions.length) turnTo(null);
  if (owns.has(joining)) return go(joining);
  if (holder && !owns.has(holder)) return go(null, null, "That seat is no longer on this phone.");
  if (owns.size > 1 && (moved || owns.size > before)) holder = null;
  if (!before && owns.size === 1 && detour !== "join") [holder] = owns.keys();
  render();
}

function refused(answer) {
  refusal = answer;
  let unasked = IN_THE_BANNER.has(answer.why);
  if (BAD_CODE.has(answer.why)) {
    unasked = forgetCode(code) || !code;
    [table, holder, code, owns] = [null, null, "", new Map()];
  }
  complain(unasked ? "" : answer.refused, 1000 * answer.wait);
}

function enter(typed) {
  code = typed;
  link.connect();
}

function complain(text, lifetime = 0) {
  complaint = text;
  clearTimeout(fading);
  if (lifetime) fading = setTimeout(() => complain(""), lifetime);
  render();
}

/** Why a text was refused stays until its writer types again. */
const report = (answer, aboutText = false) =>
  complain(answer.refused ?? "", aboutText && answer.why === "mod" ? 0 : PASSING);

/** If the phone has been passed on meanwhile, the answer is not for its holder to see. */
function send(token, request) {
  const sender = holder;
  return run(token, request, (answer) => (holder === sender ? report(answer, request.action === "hand_in") : render()));
}

async function join(name) {
  if (askingToJoin) return;
  askingToJoin = true;
  let answer = await post("/token", { code });
  const { token } = answer;
  if (token) {
    keep((kept) => (kept.seats = [...kept.seats.slice(-23), { token, since: Date.now(), drafts: {} }]));
    joining = token;
    link.connect();
    answer = await post("/act", { action: "join", text: name }, token);
    if (answer.refused && answer.why !== "unsettled") forget(token);
  }
  askingToJoin = false;
  report(owns.has(token) ? {} : answer, true);
}

async function giveUp(action) {
  const token = holder;
  const granted = await run(token, { action }, report);
  if (!granted && owns.has(token)) return;
  forget(token);
  go(null, null, action === "leave" ? "You have left the game. Your score is kept, should you come back." : "");
}

function go(nextHolder, nextDetour = null, remark = "") {
  [holder, joining] = [nextHolder, null];
  turnTo(nextDetour);
  complain(remark, PASSING);
}

function seatFor(token) {
  return {
    longest: link.welcome.longest,
    closed: refusal?.why === "closed",
    sending: (action, word) => underway(token, word)?.action === action,
    lately: (word) => lately(token, word),
    act: (request) => send(token, request),
    draft: (key) => draftOf(token, key),
    keepDraft(key, draft) {
      keepDraft(token, key, draft);
      render();
    },
    complain,
  };
}

/** What the mod is asking aloud, if somebody on this phone may answer it. It is no secret, so no curtain hides it. */
function asked() {
  const question = refusal ? null : table?.question;
  const token = question && [holder, ...owns.keys()].find((token) => mayAnswer(owns.get(token), question));
  return token && poll(seatFor(token), question);
}

const mayAnswer = (own, { to }) => own && !own.question && (!to || to === own.name);

const lookBack = () =>
  table.previous && button("See the last reveal", () => go(holder, "previous"), { key: "previous" });

function arrival() {
  const form = refusal?.why !== "closed" && joinForm(table, link.welcome.longest, join, complain);
  if (owns.size) return [title("Who else is playing?", { class: "long" }), form];
  if (table.phase === "over") return [winners(table), form && [h("h2", "Join the next game"), form], scores(table)];
  return [title("Take a seat"), form, onlooking()];
}

const onlooking = () => [
  table.heading && headword(table.heading),
  table.phase !== "joining" && h("p.doing", doing(table)),
  reading(table),
  scores(table),
];

function curtain() {
  const unwritten = (each) => each.fake === null || each.changing;
  const wanted = (own) => own.question || (own.may_vote && !own.vote) || own.blanks.some(unwritten);
  const take = ([token, own]) =>
    button(`I’m ${own.name}`, () => go(token), { key: token, class: wanted(own) ? "primary" : null });
  const choice = h(
    "section.card.curtain",
    h("p.eyebrow", "No peeking"),
    title("Pass the phone", { class: "long" }),
    [...owns].map(take),
  );
  return [choice, table.phase === "over" ? [winners(table), scores(table)] : onlooking(), lookBack()];
}

function ownMenu(own) {
  const { spoken } = pocket();
  const toggleSpoken = () => {
    keep((kept) => (kept.spoken = !spoken));
    render();
  };
  const addPlayer = () => go(null, "join"); // the phone changes hands
  return menu(own, { welcome: link.welcome, said, spoken, lookBack: lookBack(), addPlayer, giveUp, toggleSpoken });
}

function screen() {
  if (!table && (BAD_CODE.has(refusal?.why) || !(code || offered))) return ["code", codeForm(enter, complain)];
  if (!table) return ["waiting", waiting(refusal?.why === "starting" ? "The game is starting…" : "Finding the game…")];
  if (!owns.size || detour === "join") return ["join", arrival()];
  if (detour === "previous" && table.previous) return ["previous", lastReveal(table.previous)];
  if (!holder) return ["curtain", curtain()];
  if (detour === "menu") return ["menu", ownMenu(owns.get(holder))];
  const seat = { ...seatFor(holder), poll: table.phase === "joining" && asked() };
  return [holder, [play(table, owns.get(holder), seat), lookBack()]];
}

function bar(key, own) {
  const playing = key === holder;
  const away = owns.size > 0 && ["join", "previous", "menu"].includes(key);
  const pass = playing && owns.size > 1 && button("Pass the phone", () => go(null), { class: "pass" });
  return h(
    "header",
    pass || h("span.brand", table?.rules ?? "voicegame"),
    away && button("Back to the game", () => go(holder)),
    playing && button(own.name, () => go(holder, "menu"), { class: "me", "aria-label": `${own.name}: menu` }),
  );
}

function foot(key) {
  const question = !(key === holder && table.phase === "joining") && asked(); // the lobby has room for it
  const repeated = question && table.question.prompt === table.caption && !pocket().spoken;
  const caption = table && !repeated && captions(table.caption, pocket().spoken);
  return h("footer", banner(table, link, refusal), question, caption);
}

let shown = {};

function render() {
  const [key, content] = screen();
  const own = owns.get(holder);
  const focused = document.activeElement !== document.body;
  draw(document.getElementById("page"), [
    bar(key, own),
    h("div.complaint", { role: "alert" }, complaint && h("p", { on: { click: () => complain("") } }, complaint)),
    h("main", { key }, content),
    foot(key),
    h("p.unseen", { role: "status" }, own && cue(table, own)),
  ]);
  steady();
  const before = shown;
  shown = { step: [key, table && stretch(table), own?.question?.number].join(), current: table?.current };
  if (focused && document.activeElement === document.body)
    document.querySelector("#prompt, h1")?.focus({ preventScroll: true });
  if (document.activeElement.matches("input, textarea")) return;
  if (shown.step !== before.step) scrollTo(0, 0);
  // Follow the mod down the list, but never move a definition from under a thumb that may vote.
  if (shown.current !== before.current && own && !own.may_vote)
    document.querySelector("li.current")?.scrollIntoView({ block: "nearest" });
}

mindTaps(render);
followHistory((leaving) => (leaving && owns.size ? complain("Go back once more to leave.", PASSING) : render()));
addEventListener("input", () => complaint && complain(""));
addEventListener("hashchange", () => enter(scannedCode() ?? code));
addEventListener("storage", () => tokens().join() !== offered && link.connect());
document.addEventListener("visibilitychange", () => document.hidden && owns.size > 1 && go(null));

if (code || tokens().length) link.connect();
render();
