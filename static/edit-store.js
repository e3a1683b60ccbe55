// A user's unsaved edits, in localStorage, where they outlive the tab if the browser lets them.
// Each has a key of its own, so that two tabs never overwrite each other's.

const PREFIX = "musterbook:edit:";
const SENDER = "musterbook:sender";
export const TURN = 3000;

/** The user's id comes first, and then that of the guest who signed in as them. */
const authors = document.getElementById("unsaved")?.dataset.authors.split(" ") ?? [];
export const author = authors[0];
export const thisTab = newId();
/** What storage would not take, because it is full or switched off. */
const inMemory = new Map();

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function attempt(action, otherwise = null) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

function read(key) {
  return inMemory.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(key)));
}

function write(key, value) {
  inMemory.set(key, value);
  attempt(() => {
    localStorage.setItem(key, JSON.stringify(value));
    inMemory.delete(key);
  });
}

function erase(key) {
  inMemory.delete(key);
  attempt(() => localStorage.removeItem(key));
}

/** In the order that they were made. */
export function all() {
  const keys = new Set([...attempt(() => Object.keys(localStorage), []), ...inMemory.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(PREFIX))
    .map(read)
    .filter((edit) => authors.includes(edit?.author))
    .sort((a, b) => a.order - b.order);
}

/** At the end of the queue, unless `order` names a place. */
export function append(edit, order = Math.max(Date.now(), (all().at(-1)?.order ?? 0) + 1)) {
  write(PREFIX + edit.id, { ...edit, order });
}

/** Does nothing if another tab has removed it meanwhile. */
export function update(edit, changes) {
  const stored = read(PREFIX + edit.id);
  if (stored) write(PREFIX + edit.id, { ...stored, ...changes });
}

export function remove(edit) {
  erase(PREFIX + edit.id);
}

export function wouldBeLostOnClosing() {
  return [...inMemory.keys()].some((key) => key.startsWith(PREFIX));
}

/** `listener(removed)` gets the edit that the other tab took out, if it took one out. */
export function onChangeInOtherTab(listener) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key?.startsWith(PREFIX)) listener(newValue ? null : attempt(() => JSON.parse(oldValue)));
  });
}

/**
 * Claim or renew the right to send. Plain HTTP has no Web Locks, so two tabs may both win;
 * they then send the same edit, which the server applies once.
 */
export function takeTurn() {
  const sender = read(SENDER);
  if (sender && sender.tab !== thisTab && Math.abs(Date.now() - sender.at) < TURN) return false;
  write(SENDER, { tab: thisTab, at: Date.now() });
  return true;
}

export function endTurn() {
  if (read(SENDER)?.tab === thisTab) erase(SENDER);
}
