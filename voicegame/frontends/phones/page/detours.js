// Screens that lie over the game. Each is a step in the browser's history, so that Back returns to the game.

export let detour = history.state?.detour ?? null; // "menu", "join" or "previous"

/** A spare step under the game, so that one stray swipe does not leave it. */
export function stay() {
  if (!history.state) history.pushState({ detour: null }, "");
}

export function turnTo(next) {
  stay();
  if (next && detour) history.replaceState({ detour: next }, "");
  else if (next) history.pushState({ detour: next }, "");
  else if (detour) history.back();
  detour = next;
}

/** `turned(leaving)` is told whether the next Back would leave the page. */
export function followHistory(turned) {
  addEventListener("popstate", ({ state }) => {
    detour = state?.detour ?? null;
    turned(!state && !location.hash);
  });
  addEventListener("click", stay);
}
