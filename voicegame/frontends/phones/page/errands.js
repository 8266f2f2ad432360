// Requests to the mod. They are numbered, so that the latest counts however they arrive, and so that one which was
// lost on the way can safely be sent again.

import { post } from "./link.js";
import { keep } from "./pocket.js";

const PATIENCE = 20_000; // for sending again
const ECHO = 2000; // by when a view will have shown what was granted

const latest = new Map(); // for each player and word

const slot = (token, word) => `${token} ${word}`;

function nextSerial() {
  let serial;
  keep((kept) => (serial = kept.serial = Math.max((kept.serial ?? 0) + 1, Date.now())));
  return serial;
}

/** This player's latest request about a word, while it is on its way. */
export function underway(token, word) {
  const errand = latest.get(slot(token, word));
  return errand && !errand.answer ? errand.request : null;
}

/** The same, or one that was granted a moment ago. */
export function lately(token, word) {
  const errand = latest.get(slot(token, word));
  const granted = errand?.answer && !errand.answer.refused && Date.now() < errand.ended + ECHO;
  return granted ? errand.request : underway(token, word);
}

/** Resolves to whether it was granted. `report` is given each answer, and first an empty one, until it is overtaken. */
export async function run(token, request, report) {
  if (JSON.stringify(underway(token, request.word)) === JSON.stringify(request)) return false;
  const errand = { request };
  const overtaken = () => latest.get(slot(token, request.word)) !== errand;
  const [numbered, deadline] = [{ ...request, serial: nextSerial() }, Date.now() + PATIENCE];
  latest.set(slot(token, request.word), errand);
  report({});
  let answer = await post("/act", numbered, token);
  while (answer.why === "unsettled" && Date.now() < deadline && !overtaken()) {
    report({ ...answer, refused: "That has not got through yet. Still trying…" });
    await new Promise((resolve) => setTimeout(resolve, 1000));
    if (!overtaken()) answer = await post("/act", numbered, token);
    if (answer.why === "stale") answer = {}; // it had arrived, and only its answer was lost
  }
  if (overtaken()) return false;
  Object.assign(errand, { answer, ended: Date.now() });
  report(answer);
  return !answer.refused;
}
