// What a phone keeps through a reload: the code, its latest request's number, and for each of its players a
// token and drafts. It is read afresh every time, because scanning the QR code again opens a second tab.

const KEY = "voicegame";
let fallback = { code: "", seats: [], spoken: false }; // for a browser that refuses to store anything
let storing = true;

export function pocket() {
  try {
    const stored = storing && JSON.parse(localStorage.getItem(KEY));
    return Array.isArray(stored?.seats) ? stored : fallback;
  } catch {
    return fallback;
  }
}

export function keep(change) {
  const before = JSON.stringify((fallback = pocket()));
  change(fallback);
  try {
    if (JSON.stringify(fallback) !== before) localStorage.setItem(KEY, JSON.stringify(fallback));
  } catch {
    storing = false;
  }
}

const seatOf = (token, kept = pocket()) => kept.seats.find((seat) => seat.token === token);

export const draftOf = (token, key) => seatOf(token)?.drafts[key];

export function keepDraft(token, key, draft) {
  keep((kept) => {
    const seat = seatOf(token, kept);
    if (!seat) return;
    delete seat.drafts[key];
    const recent = Object.entries(seat.drafts).slice(-30);
    seat.drafts = Object.fromEntries(draft ? [...recent, [key, draft]] : recent);
  });
}

/** Sent again, a wrong code would cost another guess. Returns whether it was left over from an earlier game. */
export function forgetCode(code) {
  const stored = pocket().code === code;
  if (stored) keep((kept) => (kept.code = ""));
  return stored;
}

/** The code in a scanned link, which is then wiped from the address bar. */
export function scannedCode() {
  const code = location.hash.match(/^#(\d{1,12})$/)?.[1];
  if (code) history.replaceState(null, "", location.pathname);
  return code;
}
