// The edges of the TV: the scores and the way in at the side, and the mod's words at the foot.

import { h } from "./draw.js";
import { addresses, qrCode, scores } from "./table.js";
import { panel, sized } from "./tv-pages.js";

export const joinCode = ({ code }) => h("p.code", h("small", "code "), h("span", code));

export function side(table, welcome) {
  const joining = table.phase === "joining";
  const ways = h("p.ways", addresses(welcome));
  const waysIn = [[h("div.scan", qrCode(welcome), joinCode(welcome)), ways], [ways, joinCode(welcome)], null];
  return h(
    "aside",
    { class: joining ? "wide" : null },
    panel("standings", sized([100], scores(table))),
    !joining && panel("way-in", waysIn),
  );
}

export function question({ question, caption }) {
  if (!question) return null;
  const { number, notes, prompt, to } = question;
  const unsaid = [...notes, prompt].filter((line) => !caption.includes(line)).join(" ");
  const how = to ? `That one is for ${to}.` : "Answer aloud or on a phone.";
  return panel("asking", sized([100], h("p", unsaid && h("b", unsaid, " "), how)), { topic: number });
}

export const caption = (text) =>
  h(
    "section.caption",
    { "aria-label": "What the mod says" },
    h("span.voice", { "aria-hidden": true }, h("i"), h("i"), h("i")),
    panel("said", sized([110], h("p", text || "…")), { topic: text }),
  );
