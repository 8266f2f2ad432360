// The server's messages: by WebSocket where that works, and otherwise by long polling.

const PATIENCE = 1500; // with a socket, before polling starts beside it
const SECOND_CHANCE = 15_000; // a socket may have failed only because the server was restarting

let connecting = null; // the one socket that has yet to open or fail

/** Calls `hear(message)` until the returned function is called, and `broken()` if no more will come. */
export function follow(hello, hear, broken) {
  let proven = false;
  let stopSocket, stopPolling;
  const fallBack = () => (stopPolling ??= poll(hello, hear, broken));
  let timer = setTimeout(fallBack, connecting ? 0 : PATIENCE);
  const trySocket = () => (stopSocket = watch(hello, heard, closed));

  function heard(message) {
    if (message.table || message.refused) {
      proven = true;
      clearTimeout(timer);
      stopPolling?.();
    }
    hear(message);
  }

  function closed() {
    if (proven) return broken();
    clearTimeout(timer);
    timer = setTimeout(trySocket, SECOND_CHANCE);
    fallBack();
  }

  trySocket();
  return () => {
    clearTimeout(timer);
    stopSocket?.();
    stopPolling?.();
  };
}

/**
 * Closing a socket that is still connecting can break Safari's WebSockets until it is restarted. So such a socket is
 * left to the next caller, and is closed on opening if there has been none.
 */
function watch(hello, hear, closed) {
  let socket;
  try {
    socket = connecting ??= new WebSocket(`ws://${location.host}/watch`);
  } catch {
    return void closed();
  }
  let wanted = true;
  const stop = () => {
    wanted = false;
    if (socket.readyState === WebSocket.OPEN) socket.close();
  };
  socket.onopen = () => {
    connecting = null;
    if (wanted) socket.send(JSON.stringify(hello));
    else socket.close();
  };
  socket.onmessage = ({ data }) => wanted && hear(JSON.parse(data));
  socket.onerror = socket.onclose = () => {
    if (connecting === socket) connecting = null;
    if (!wanted) return;
    stop();
    closed();
  };
  return stop;
}

function poll(hello, hear, broken) {
  const stopper = new AbortController();
  const { signal } = stopper;
  async function ask(body) {
    const message = await exchange("/poll", body, signal).catch(() => null);
    if (signal.aborted) return;
    if (!message || message.why === "lapsed") return broken();
    if (!message.refused) ask({ screen: body.screen ?? message.screen });
    hear(message);
  }
  ask(hello);
  return () => stopper.abort();
}

/** Posts JSON, and returns the JSON that comes back whatever its status. */
export async function exchange(path, body, signal, token) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
  return response.json();
}
