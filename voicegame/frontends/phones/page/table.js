// What everybody may see, drawn the same on a phone and on the TV.

import { h } from "./draw.js";

export const listed = (names) =>
  names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names[names.length - 1]}`;

export const awaited = (table) => table.standings.filter((each) => each.awaited).map((each) => each.name);

const MOD_JOBS = { drawing: "choose a word", writing: "read the slips in", checking: "check the fakes" };

/** One line on what the table is doing. */
export function doing(table) {
  const waiting = listed(awaited(table));
  if (table.consulting) return `Waiting for ${table.consulting}, the mod, to ${MOD_JOBS[table.phase] ?? "answer"}`;
  return {
    joining: table.everyone_here ? "Getting ready to start…" : "Taking seats",
    drawing: table.heading ? "Does anyone know it?" : "Drawing a word…",
    writing: waiting ? `Waiting for ${waiting}` : "All the fakes are in",
    checking: "Shuffling the slips…",
    reading: "One of these is true",
    voting: waiting ? `Yet to vote: ${waiting}` : "All the votes are in",
    reveal: table.favouring ? "Picking a favourite fake" : "The reveal",
    over: "Game over",
  }[table.phase];
}

export const title = (text, attributes = {}) => h("h1", { tabindex: -1, ...attributes }, text);

export function headword(heading) {
  const { word, part } = heading;
  const length = word.length > 15 ? "longest" : word.length > 10 ? "long" : null;
  return h(
    "div.headword",
    h("div.entry", title(word, { class: length }), " ", part && h("i", part)),
    asides(heading),
  );
}

export const asides = ({ other_senses, mod, double }) => [
  other_senses.length > 0 && h("p.aside", `Not in play: ${other_senses.join("; ")}`),
  mod && h("p.aside", `${mod} is the mod for this word.`),
  double && h("p.aside", "The finale: all points count double."),
];

/** The definitions read so far. Given `vote`, each is a button. */
export function reading(table, { chosen, sending, vote } = {}) {
  if (!table.definitions.length) return null;
  const slips = table.definitions.map((text, index) => {
    const position = index + 1;
    const unmasked = table.unmasked.find((each) => each.position === position);
    const current = position === table.current;
    const marks = { current, chosen: position === chosen, sending: position === sending, real: unmasked?.real };
    const content = [
      h("span.number", position),
      " ",
      h("span.body", h("span.text", { dir: "auto" }, text), " ", verdict(table, position)),
      marks.chosen && h("span.badge", table.favouring ? "Your favourite" : "Your vote"),
    ];
    const on = { click: () => vote(position) };
    return h(
      "li",
      {
        class: Object.keys(marks)
          .filter((mark) => marks[mark])
          .join(" "),
        "aria-current": current || null,
      },
      vote ? h("button.slip", { type: "button", "aria-pressed": marks.chosen, on }, content) : h("div.slip", content),
    );
  });
  return h("ol.reading", { key: "reading", role: "list", "aria-label": "Definitions" }, slips);
}

/** As much of a definition's story as the mod has told. */
export function verdict(table, position) {
  const told = position === table.current ? table.told : "all";
  const unmasked = table.unmasked.find((each) => each.position === position);
  if (told === "victims")
    return h("span.verdict", table.victims.length ? `Picked by ${listed(table.victims)}.` : "It had a taker.");
  if (!unmasked) return null;
  const { real, authors, voters, same_as, favourite } = unmasked;
  const source = real ? "The truth" : authors.length ? `Fake by ${listed(authors)}` : "House bluff";
  const nobody = same_as.length ? "Nobody picked it." : real ? "Nobody found it." : "Fooled nobody.";
  const story = [
    voters.length ? `${real ? "Found" : "Picked"} by ${listed(voters)}.` : nobody,
    real && authors.length > 0 && `${listed(authors)} wrote the same.`,
    same_as.length > 0 && `Counts as one with number ${listed(same_as)}.`,
    favourite && "The favourite fake.",
  ];
  return h("span.verdict", h("b", source), told === "all" && [" ", h("span", story.filter(Boolean).join(" "))]);
}

export function scores(table, me) {
  if (!table.standings.length) return null;
  const joining = table.phase === "joining";
  const ranked = joining ? table.standings : [...table.standings].sort((a, b) => b.score - a.score);
  const rows = ranked.map(({ name, score, gained, on_phone, awaited }) =>
    h(
      "li",
      { key: name, class: table.winners.includes(name) ? "winner" : null },
      h("span.name", h("bdi", name), name === me && h("small", " (you)")),
      " ",
      awaited && h("span.tag", table.consulting ? "mod" : table.phase === "writing" ? "writing" : "to vote"),
      h("span.leader"),
      " ",
      gained > 0 && h("span.gained", `+${gained}`, h("span.unseen", " makes ")),
      joining ? h("span.tag", on_phone ? "on a phone" : "no phone") : h("span.score", score),
    ),
  );
  return h(
    "section.scores",
    { key: "scores", "aria-labelledby": "scores" },
    h("h2", { id: "scores" }, joining ? "At the table" : table.goal ? `Scores · first to ${table.goal}` : "Scores"),
    h("ol", { role: "list" }, rows),
  );
}

/** Who would play the next game, or "" if that is whoever played this one. */
export function newLineUp(table) {
  const [played, next] = [table.standings, table.next_game].map((seats) => listed(seats.map((each) => each.name)));
  return next === played ? "" : next;
}

export function winners({ winners }) {
  const news = winners.length
    ? `${listed(winners)} ${winners.length > 1 ? "share the win" : "wins"}`
    : "Thanks for playing";
  return h("div.finale", { key: "finale" }, h("p.eyebrow", "Game over"), title(news));
}

export function captions(text, spoken) {
  const region = { "aria-label": "What the mod says", "aria-live": spoken ? "polite" : "off", tabindex: 0 };
  return h(
    "section.caption",
    region,
    h("span.voice", { "aria-hidden": true }, h("i"), h("i"), h("i")),
    h("p", text || "…"),
  );
}

export function qrCode({ qr }) {
  const dark = qr.flatMap((row, y) => [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = qr.length + 6;
  const picture = { viewBox: `-3 -3 ${side} ${side}`, role: "img", "aria-label": "QR code to join the game" };
  return h("svg.qr", picture, h("path", { d: dark.join("") }));
}

export const addresses = ({ named, address }) => [named, address].map((each) => each && h("span.address", each, " "));

export function codeForm(enter, complain) {
  const submit = (event) => {
    event.preventDefault();
    const digits = event.target.elements.code.value.normalize("NFKC").replace(/\D/g, "");
    if (digits) enter(digits);
    else complain("Type the code first. It is the number that the mod says.");
  };
  const field = { id: "code", inputmode: "numeric", autocomplete: "off", enterkeyhint: "go", maxlength: 12 };
  return h(
    "form.gate",
    { key: "gate", on: { submit } },
    h("div.headword", h("div.entry", title("bluff"), " ", h("i", "verb"))),
    h("p.gloss", "To make up a meaning, and keep a straight face while it is read out."),
    h("label", { for: "code" }, "The code that the mod says"),
    h("input.digits", field),
    h("button.primary", "Come in"),
  );
}

export const waiting = (text) =>
  h("div.finale", { key: "waiting" }, h("p.eyebrow", "voicegame"), title(text, { class: "long" }));

export const IN_THE_BANNER = new Set(["starting", "closed"]); // refusals that need no complaint as well

/** Always there, so that a screen reader notices when it fills. */
export const banner = (table, link, refusal) => {
  const text = trouble(table, link, refusal);
  return h("div.banner", { role: "status" }, text && h("p", text));
};

function trouble(table, link, refusal) {
  const over = table?.phase === "over";
  if (refusal?.why === "closed")
    return over ? "The mod has switched off. Good night!" : "The mod has been stopped. Reconnecting…";
  if (link.lost) return over ? "The mod cannot be reached. It may have been switched off." : "Reconnecting…";
  if (table && refusal?.why === "starting") return "The game is starting…";
  return table?.paused && "Paused";
}
