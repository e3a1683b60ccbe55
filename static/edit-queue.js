// Sends edits in order, one at a time, until the server's receipt says what became of each.
// docs/architecture.md has the protocol, and rules/receipts.py is its other half.
//
// An edit is `{ url, field, value, words, scope, kind }`. Its scope is the address of its unit,
// or else of its army. Its kind is "typed", "choice", "button" or "retraction".

import * as store from "./edit-store.js";
import { request } from "./requests.js";

const RETRY_DELAYS = [500, 1000, 2000, 4000, 8000];
const TRIES_BEFORE_SETTING_ASIDE = 3;
/** The tab that made an edit should send it, so as to draw the answer. */
const HEAD_START = 1000;
const TICK = 100;

const events = new EventTarget();
let describePage = () => null;
let isSending = false;
let timer;

export const edits = store.all;
export const waiting = () => edits().filter((edit) => !edit.refusal);
export const isSetAside = (edit) => edit.ownFailures >= TRIES_BEFORE_SETTING_ASIDE;

/**
 * "change": anything at all. "added", "applied", "refused": in this tab.
 * "discarded": by this tab's user. "left": another tab has applied or discarded it.
 */
export function on(type, listener) {
  events.addEventListener(type, ({ detail }) => listener(detail));
}

function tell(type, detail) {
  events.dispatchEvent(new CustomEvent(type, { detail }));
}

/** `describe(edit)` gives `{ headers, draw(answer) }`, if this page can draw that edit's answer. */
export function drawAnswersWith(describe) {
  describePage = describe;
}

function setsSameField(edit, other) {
  const isField = ({ kind }) => kind !== "button" && kind !== "retraction";
  return edit.url === other.url && edit.field === other.field && isField(other);
}

export function add(edit, delay = 0) {
  const before = edits();
  const last = before.at(-1);
  // Keystrokes are one edit, until it has been on its way.
  const continues = edit.kind === "typed" && last?.kind === "typed" && !last.wasSent;
  if (continues && setsSameField(edit, last)) store.remove(last);
  for (const other of before) {
    if (other.refusal && edit.kind !== "retraction" && setsSameField(edit, other)) {
      store.remove(other);
    } else if (!other.failures) {
      store.update(other, { due: 0 });
    }
  }
  enqueue({ id: store.newId(), author: store.author, scope: edit.url, ...edit }, delay);
  tell("added", edit);
  for (const other of before) {
    if (other.remedy?.field === edit.field && other.remedy.value === edit.value) {
      if (other.remedy.url === edit.url) retry(other);
    }
  }
}

/** Keep in sight something that was being written, and can no longer be sent. */
export function keepUnsent(edit, refusal) {
  store.append({ id: store.newId(), author: store.author, scope: edit.url, ...edit, refusal });
}

function enqueue(edit, delay = 0) {
  const fresh = { failures: 0, ownFailures: 0, trouble: null, refusal: null, remedy: null };
  store.append({ ...edit, ...fresh, tab: store.thisTab, due: Date.now() + delay });
  changed();
}

/** A refused edit has left the queue, and joins it at the end. */
export function retry(edit) {
  if (edit.refusal) return enqueue(edit);
  store.update(edit, { due: 0 });
  changed();
}

export function discard(edit) {
  store.remove(edit);
  tell("discarded", edit);
  changed();
}

export function hurry() {
  for (const edit of waiting()) store.update(edit, { due: 0 });
  schedule(0);
}

function changed() {
  tell("change");
  schedule(0);
}

function schedule(delay) {
  clearTimeout(timer);
  timer = setTimeout(sendDue, delay);
}

function isDue(edit) {
  const wait = edit.due + (edit.tab === store.thisTab ? 0 : HEAD_START) - Date.now();
  const clockWentBack = wait > RETRY_DELAYS.at(-1) + HEAD_START;
  return wait <= 0 || clockWentBack;
}

/** The oldest. One that is set aside holds up only the edits of its own scope. */
function next() {
  const heldUp = new Set();
  for (const edit of waiting()) {
    if (heldUp.has(edit.scope)) continue;
    if (isDue(edit)) return edit;
    if (!isSetAside(edit)) return null;
    heldUp.add(edit.scope);
  }
  return null;
}

async function sendDue() {
  if (isSending) return;
  const edit = next();
  if (!edit || !store.takeTurn()) {
    if (waiting().length) schedule(TICK);
    return;
  }
  isSending = true;
  const renewing = setInterval(store.takeTurn, store.TURN / 3);
  try {
    await send(edit);
  } finally {
    clearInterval(renewing);
    store.endTurn();
    isSending = false;
    changed();
  }
}

async function send(edit) {
  store.update(edit, { wasSent: true });
  const page = describePage(edit);
  const age = Math.max(Math.round((Date.now() - edit.order) / 1000), 0);
  const answer = await request(edit.url, {
    fields: { field: edit.field, value: edit.value, write_id: edit.id },
    headers: { "X-Author": edit.author, "X-Age": age, ...page?.headers },
  });
  const receipt = answer?.isOurs && JSON.parse(answer.header("X-Receipt"));
  if (receipt?.id !== edit.id) return tryAgainLater(edit, answer);
  if (receipt.outcome === "refused") return keepRefused(edit, answer, receipt);
  let wasDrawn = false;
  try {
    wasDrawn = await page?.draw(answer);
  } finally {
    store.remove(edit);
    tell("applied", { edit, receipt, wasDrawn });
  }
}

/** While nothing gets through, the edit is not to blame, and no other may overtake it. */
async function tryAgainLater(edit, answer) {
  let trouble = "network";
  if (answer?.isOurs) trouble = answer.status === 401 ? "login" : "server";
  else if ((await request("/healthz"))?.isOurs) trouble = "server";
  const delay = RETRY_DELAYS[Math.min(edit.failures, RETRY_DELAYS.length - 1)];
  store.update(edit, {
    trouble,
    failures: edit.failures + 1,
    ownFailures: trouble === "server" ? edit.ownFailures + 1 : 0,
    due: Date.now() + delay,
  });
}

function keepRefused(edit, answer, { remedy }) {
  const later = waiting().filter((other) => other.order > edit.order);
  const isReplaced = edit.kind !== "button" && later.some((other) => setsSameField(edit, other));
  if (isReplaced) return store.remove(edit);
  const [refusal, isMistyped] = [JSON.parse(answer.text).message, answer.status === 422];
  store.update(edit, { refusal, isMistyped, remedy, trouble: null });
  tell("refused", { edit, isMistyped });
}

store.onChangeInOtherTab((removed) => {
  if (removed) tell("left", removed);
  changed();
});
addEventListener("online", hurry);
addEventListener("pagehide", store.endTurn);
addEventListener("beforeunload", (event) => store.wouldBeLostOnClosing() && event.preventDefault());
document.addEventListener("visibilitychange", hurry);

for (const { id, url, field, value } of store.takeEditsOfOlderVersion()) {
  add({ id, url, field, value, kind: "button", words: `${field}: ${value}` });
}
hurry();
