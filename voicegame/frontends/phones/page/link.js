// The way to the game: a feed of views that mends itself, and requests that never throw.

import { exchange, follow } from "./feed.js";

const SILENCE = 10_000; // the server speaks every four seconds
const GRACE = 3000; // a shorter break is not worth telling anyone about, and a fall back to polling is shorter
export const BAD_CODE = new Set(["code", "guesses"]); // sending that code again would only use up a guess
const UNREACHED = "That did not get through. Check that the mod is on and you are on its Wi-Fi, and try again.";

export class Link {
  welcome = null;
  lost = false;

  /** `hello()` gives the credentials; `viewed(view, tokens)`, `refused(answer)` and `changed()` are told the news. */
  constructor(page) {
    this.page = page;
    const wake = () => this.wanted && !document.hidden && this.#dial();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  connect() {
    this.attempt = Math.random().toString(36).slice(2); // a wrong code costs one guess, however often it is sent
    this.#dial();
  }

  #dial() {
    this.#hangUp();
    this.wanted = true;
    const hello = { ...this.page.hello(), attempt: this.attempt };
    this.stop = follow(
      hello,
      (message) => this.#hear(message, hello),
      () => this.#retry(500 + 500 * Math.random()),
    );
    this.timer = setTimeout(() => this.#retry(0), SILENCE);
  }

  #hear(message, hello) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.#retry(0), SILENCE);
    if (message.welcome) this.welcome = message.welcome;
    if (!message.table && !message.refused) return;
    if (message.why === "seat") return this.#dial(); // the code may still let this phone watch
    clearTimeout(this.alarm);
    this.alarm = null;
    this.lost = false;
    if (message.table) return this.page.viewed(message, hello.tokens);
    this.#hangUp();
    this.wanted = !BAD_CODE.has(message.why);
    if (this.wanted && message.why !== "elsewhere")
      this.timer = setTimeout(() => this.#dial(), 1000 * Math.max(1, message.wait));
    this.page.refused(message);
  }

  #retry(delay) {
    this.#hangUp();
    this.timer = setTimeout(() => this.#dial(), delay);
    this.alarm ??= setTimeout(() => {
      this.lost = true;
      this.page.changed();
    }, GRACE);
  }

  #hangUp() {
    clearTimeout(this.timer);
    this.stop?.();
  }
}

/** The server's answer. If it has `refused`, that is a sentence to show. */
export function post(path, body, token) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 12_000);
  return exchange(path, body, patience.signal, token).catch(() => ({ refused: UNREACHED, why: "unsettled" }));
}
