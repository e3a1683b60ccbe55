// Sends edits in order, one at a time, until the server's receipt says what became of each.
// docs/architecture.md has the protocol, and config/web/receipts.py is its other half.
//
// An edit is `{ url, field, value, words, scope, kind }`. Its scope is the address of its unit,
// or else of its army. Its kind is "typed", "choice", "button" or "retraction".
// One that sets a field also has `bases`, `linked` and `isRelative`: see edit-bases.js.
// Release 0.1 stored none of those. The server then asks before it replaces anything.
// Whatever is in its `more` is sent along.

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
export const wouldBeLostOnClosing = store.wouldBeLostOnClosing;
export const waiting = () => edits().filter((edit) => !edit.refusal);
export const isSetAside = (edit) => edit.ownFailures >= TRIES_BEFORE_SETTING_ASIDE;

/**
 * "change": anything at all. "applied", "refused": in this tab.
 * "discarded", "resent": by this tab's user. "left": another tab has applied or discarded it.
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

export function setsSameField(edit, other) {
  const isField = ({ kind }) => kind !== "button" && kind !== "retraction";
  return edit.url === other.url && edit.field === other.field && isField(edit) && isField(other);
}

/** Whether `edit` was made over `earlier`. One from a tab that had not shown it was not. */
function continues(edit, earlier) {
  return setsSameField(edit, earlier) && (edit.bases?.includes(earlier.value) ?? true);
}

/** What an edit becomes when the one that it continues is taken out of the queue, unapplied. */
function inPlaceOf(earlier, edit) {
  const others = (edit.bases ?? []).filter((base) => base !== earlier.value);
  return {
    ...edit,
    bases: [...new Set([...(earlier.bases ?? []), ...others])],
    linked: { ...edit.linked, ...earlier.linked },
    isRelative: edit.isRelative && earlier.isRelative,
    // Typing on does not settle a conflict, so that stays in sight.
    conflict: edit.kind === "typed" ? earlier.conflict : null,
  };
}

function successorOf(edit) {
  return waiting().find((other) => other.order > edit.order && continues(other, edit));
}

export function add(made, delay = 0) {
  const before = edits();
  let edit = made;
  for (const other of before) {
    // Keystrokes are one edit, until it has been on its way.
    const isKeystroke = other === before.at(-1) && other.kind === "typed" && !other.wasSent;
    const givesWay = other.refusal || (isKeystroke && made.kind === "typed");
    if (givesWay && continues(made, other)) {
      edit = inPlaceOf(other, edit);
      store.remove(other);
    } else if (!other.failures) {
      store.update(other, { due: 0 });
    }
  }
  enqueue({ id: store.newId(), author: store.author, scope: edit.url, ...edit }, delay);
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

/** Settle a conflict for the edit: it goes again, with the other value as its base. */
export function replaceTheirs(edit) {
  const { values, linked } = edit.conflict.base;
  // Under a new id, so that a late answer to the first attempt is not taken for this one's.
  const again = { ...edit, id: store.newId(), bases: values, linked };
  const settled = { isRelative: false, conflict: null };
  if (edit.refusal) {
    store.remove(edit);
    enqueue({ ...again, ...settled });
    tell("resent", again);
  } else {
    // Its author has typed on. It keeps its place, since others may have been made over it.
    store.append({ ...again, ...settled }, edit.order);
    store.remove(edit);
    changed();
  }
}

/** Take back `retraction.bases`, which was saved on the way to the refused edit. */
export function retract(refused, retraction) {
  const stored = edits().find(({ id }) => id === refused.id);
  store.update(refused, { bases: [retraction.value, ...(stored?.bases ?? [])] });
  add(retraction);
}

export function discard(edit) {
  const successor = successorOf(edit);
  if (successor) {
    const { bases, linked } = inPlaceOf(edit, successor);
    // If only its answer was lost, the discarded edit has been applied after all.
    if (edit.wasSent && !edit.refusal) bases.push(edit.value);
    store.update(successor, { bases, linked, isRelative: false });
  }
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

function fieldsOf(edit) {
  const fields = [
    ["field", edit.field],
    ["value", edit.value],
    ["write_id", edit.id],
    ...Object.entries(edit.more ?? {}),
  ];
  if (edit.isRelative) fields.push(["relative", "1"]);
  for (const base of edit.bases ?? []) fields.push(["base", base]);
  for (const [name, bases] of Object.entries(edit.linked ?? {})) {
    for (const base of bases) fields.push([`base:${name}`, base]);
  }
  return fields;
}

async function send(edit) {
  store.update(edit, { wasSent: true });
  const page = describePage(edit);
  const answer = await request(edit.url, {
    fields: fieldsOf(edit),
    headers: { "X-Author": edit.author, ...page?.headers },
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
  const { message, conflict } = JSON.parse(answer.text);
  // Someone else has set the field since, so nothing is left to take back.
  if (conflict && edit.kind === "retraction") return store.remove(edit);
  const successor = successorOf(edit);
  if (successor) {
    store.update(successor, inPlaceOf({ ...edit, conflict }, successor));
    return store.remove(edit);
  }
  const isMistyped = answer.status === 422;
  store.update(edit, { refusal: message, conflict, isMistyped, remedy, trouble: null });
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

hurry();
