// The view for a TV or a tablet. It offers no token, so the server has no secret to send it.

import { draw, h } from "./draw.js";
import { Link } from "./link.js";
import { keep, pocket, scannedCode } from "./pocket.js";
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

let code = scannedCode() ?? pocket().code;
let table = null;
let refusal = null;

const link = new Link({
  hello: () => ({ code, tokens: [] }),
  viewed(view) {
    [table, refusal] = [view.table, null];
    keep((kept) => (kept.code = code));
    render();
  },
  refused(answer) {
    refusal = answer;
    if (answer.why === "code") [table, code] = [null, ""];
    render();
  },
  changed: render,
});

function enter(typed) {
  code = typed;
  link.connect();
}

function stage() {
  if (table.phase === "joining")
    return h(
      "div.welcome",
      h(
        "div",
        h("p.eyebrow", table.rules),
        title("Scan to join"),
        h("p.gloss", "No phone? Just tell the mod your name."),
      ),
      invitation(link.welcome),
    );
  if (table.phase === "over") return winners(table);
  if (!table.heading) return waiting(doing(table));
  return h(
    "div.word",
    { class: table.definitions.length ? null : "alone" },
    headword(table.heading),
    h("p.doing", doing(table)),
    reading(table),
  );
}

function render() {
  const gate = !code || refusal?.why === "guesses" ? codeForm(enter) : waiting("Finding the game…");
  draw(document.getElementById("page"), [
    h("main", table ? stage() : gate),
    table && h("aside", scores(table), table.phase !== "joining" && invitation(link.welcome)),
    h(
      "footer",
      h("div.complaint", { role: "alert" }, refusal && refusal.why !== "starting" && h("p", refusal.refused)),
      banner(table, link, refusal),
      table && captions(table.caption, false),
    ),
  ]);
  document.querySelectorAll("main, aside, .caption").forEach(fit);
  document.querySelector("li.current")?.scrollIntoView({ block: "nearest" });
}

/** Nobody scrolls a TV, so the type shrinks until all is in sight, or as far as can still be read. */
function fit(panel) {
  for (let scale = 1; scale > 0.42; scale -= 0.07) {
    panel.style.setProperty("--fit", scale);
    if (panel.scrollHeight <= panel.clientHeight + 1) return;
  }
}

addEventListener("resize", render);
addEventListener("hashchange", () => enter(scannedCode() ?? code));

if (code) link.connect();
render();
