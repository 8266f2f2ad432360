// The way to the game: a WebSocket that brings views and mends itself, and requests that never throw.

const SILENCE = 10_000; // the server speaks every four seconds
const GRACE = 1500; // a shorter break is not worth telling anyone about
const FINAL = new Set(["code", "elsewhere"]); // refusals that trying again by itself would not change

export class Link {
  welcome = null;
  lost = false;

  /** `hello()` gives the credentials; `viewed(view, tokens)`, `refused(answer)` and `changed()` are told the news. */
  constructor(page) {
    this.page = page;
    const wake = () => this.wanted && !document.hidden && this.connect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  connect() {
    this.#hangUp();
    this.wanted = true;
    const hello = this.page.hello();
    const socket = (this.socket = new WebSocket(`ws://${location.host}/watch`));
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onclose = () => this.#retry(500 + 1000 * Math.random());
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data), hello);
    this.timer = setTimeout(() => this.#retry(0), SILENCE);
  }

  #hear(message, hello) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.#retry(0), SILENCE);
    if (message.welcome) this.welcome = message.welcome;
    if (!message.table && !message.refused) return;
    if (message.why === "seat") return this.connect(); // the code may still let this phone watch
    clearTimeout(this.alarm);
    this.alarm = null;
    this.lost = false;
    if (message.table) return this.page.viewed(message, hello.tokens);
    this.#hangUp();
    this.wanted = message.why !== "code";
    if (!FINAL.has(message.why)) this.timer = setTimeout(() => this.connect(), 1000 * Math.max(1, message.wait));
    this.page.refused(message);
  }

  #retry(delay) {
    this.#hangUp();
    this.timer = setTimeout(() => this.connect(), delay);
    this.alarm ??= setTimeout(() => {
      this.lost = true;
      this.page.changed();
    }, GRACE);
  }

  #hangUp() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }
}

/** The server's answer. If it has `refused`, that is a sentence to show. */
export async function post(path, body, token) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 12_000);
  try {
    const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(path, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
      signal: patience.signal,
    });
    return await response.json();
  } catch {
    return { refused: "That did not get through. Check the Wi-Fi, and try again.", why: "unsettled" };
  }
}
