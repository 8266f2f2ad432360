// The view for a TV or a tablet. It offers no token, so the server has no secret to send it.

import { draw, h } from "./draw.js";
import { BAD_CODE, Link } from "./link.js";
import { forgetCode, keep, pocket, scannedCode } from "./pocket.js";
import { IN_THE_BANNER, banner, codeForm } from "./table.js";
import { caption, question, side } from "./tv-margins.js";
import { fitPanels } from "./tv-pages.js";
import { notice, stage } from "./tv-stage.js";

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
    if (BAD_CODE.has(answer.why)) {
      if (forgetCode(code)) refusal = null;
      [table, code] = [null, ""];
    }
    render();
  },
  changed: render,
});

function enter(typed) {
  code = typed;
  link.connect();
}

function complain(sentence) {
  refusal = { refused: sentence };
  render();
}

function render() {
  const complaint = refusal && !IN_THE_BANNER.has(refusal.why) && h("p", refusal.refused);
  // The footer is described first, since the other panels get the room that it leaves.
  const footer = h(
    "footer",
    h("div.complaint", { role: "alert" }, complaint),
    banner(table, link, refusal),
    table && [question(table), caption(table.caption)],
  );
  const main = table ? stage(table, link.welcome) : code ? notice("Finding the game…") : codeForm(enter, complain);
  draw(document.getElementById("page"), [h("main", main), table && side(table, link.welcome), footer]);
  fitPanels();
}

addEventListener("resize", render);
addEventListener("hashchange", () => enter(scannedCode() ?? code));

if (code) link.connect();
render();
