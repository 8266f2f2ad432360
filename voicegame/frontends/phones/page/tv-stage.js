// The middle of the TV: the lobby, the word with its definitions, or the winners.

import { h } from "./draw.js";
import { addresses, asides, doing, newLineUp, qrCode, title, verdict, winners } from "./table.js";
import { joinCode } from "./tv-margins.js";
import { panel, sized } from "./tv-pages.js";

const FEW = 5; // definitions, which leave room for larger type

export function stage(table, welcome) {
  if (table.phase === "joining") return lobby(table, welcome);
  if (table.phase === "over") return ending(table);
  if (!table.heading) return notice(doing(table));
  if (!table.definitions.length) return h("div.alone", { key: "alone" }, heading(table, [400, 300, 200], [150, 125]));
  return h("div.word", { key: "word" }, h("header", heading(table, [200], [])), board(table));
}

export const notice = (text) =>
  panel("notice", sized([200, 150], h("p.eyebrow", "voicegame"), title(text)), { topic: text });

function lobby(table, welcome) {
  const text = [
    h("p.eyebrow", table.rules),
    title(table.everyone_here ? doing(table) : "Scan to join"),
    h("p.ways", h("span.faint", table.everyone_here ? "Scan, or go to " : "or go to "), addresses(welcome)),
    joinCode(welcome),
    h("p.gloss", "No phone? Just tell the mod your name."),
  ];
  return h("div.lobby", { key: "lobby" }, qrCode(welcome), panel("welcome", sized([125, 100], text)));
}

function ending(table) {
  const next = newLineUp(table);
  const note = table.signed_off ? "Good night!" : next && `Next game: ${next}`;
  return panel("notice", sized([300, 200, 150, 125], winners(table), note && h("p.gloss", note)));
}

function heading(table, wordSizes, noteSizes) {
  const { number, word, part } = table.heading;
  // By the reveal the other senses have done their work, and the verdicts need the room.
  const shown = table.phase === "reveal" ? { ...table.heading, other_senses: [] } : table.heading;
  const notes = [h("p.doing", doing(table)), asides(shown)];
  return [
    panel("entry", sized([...wordSizes, 150, 125, 100], title(word), " ", part && h("i", part)), { topic: number }),
    panel("notes", sized([...noteSizes, 100], notes), { topic: number }),
  ];
}

function board(table) {
  const held = table.definitions[table.current - 1] ? table.current : truth(table);
  const others = table.definitions.map((_, index) => index + 1).filter((position) => position !== held);
  const list = (style) =>
    h(
      "ol.reading",
      { class: style, role: "list", "aria-label": "Definitions" },
      others.map((position) =>
        h("li", { key: position, class: marks(table, position) }, slip(table, position, verdict(table, position))),
      ),
    );
  const hand = held && inHand(table, held);
  const versions = [
    ...sized(held ? [110, 100] : [150, 125, 110, 100], list("cards")),
    ...sized([100], list("rows")),
    ...sized([100], list("rows run-on")),
  ];
  return h("div.board", hand, panel("rest", versions, { topic: `${table.heading.number} ${table.phase}` }));
}

/** Only once it is unmasked. A fake that the table has ruled true gives way to the dictionary's own wording. */
function truth(table) {
  const real = table.unmasked.filter((each) => each.real);
  return (real.find((each) => !each.authors.length) ?? real.pop())?.position;
}

/** The story has a panel of its own under the text, so that the text stays put as the story grows. */
function inHand(table, position) {
  const revealing = table.phase === "reveal";
  const [topic, mark] = [`${table.heading.number} ${position}`, marks(table, position)];
  const style = [mark, revealing && "continued"].filter(Boolean).join(" ");
  const crowded = revealing && table.definitions.length > FEW;
  // Better whole in small type, since the mod may move on before a page turns. If it must be paged, it is large again.
  const text = sized([...(crowded ? [] : [175]), 150, 125, 110, 100, 125], slip(table, position));
  const story = sized([125, 100], verdict(table, position));
  return [
    panel("hand", text, { topic, class: style, "aria-current": position === table.current || null }),
    revealing && panel("story", story, { topic: `${topic} ${table.told}`, class: mark }),
  ];
}

const marks = (table, position) =>
  table.unmasked.some((each) => each.position === position && each.real) ? "real" : null;

const slip = (table, position, story) =>
  h(
    "div.slip",
    h("span.number", position),
    h("span.body", h("span.text", { dir: "auto" }, table.definitions[position - 1]), story && [" ", story]),
  );
