// A tracker's fields. Each shows its waiting tap, or else the server's last word.
// campaigns/tracker/board.py is the other half.

import * as queue from "./edit-queue.js";
import { isOfThisPage, onDrawn, waitingHere } from "./live-page.js";

const root = document.querySelector("[data-live-page]");
const SCORE = /^score:([12]):(\d+):(.+)$/s;
/** A score of another turn has no control on the page. */
const ANY_SCORE = { start: 0, low: -9999, high: 9999 };

let values = new Map();
let fields = new Map();
/** Saved, but not yet in the server's last word. Without them, the next tap would repeat one. */
const undrawn = new Map();

queue.on("applied", ({ edit, wasDrawn }) => {
  if (isOfThisPage(edit) && !wasDrawn) undrawn.set(edit.field, Number(edit.value));
});
onDrawn(() => undrawn.clear());

const state = () => document.getElementById("state").dataset;

export function readValues() {
  values = new Map([...Object.entries(JSON.parse(state().values)), ...undrawn]);
  for (const edit of waitingHere()) values.set(edit.field, Number(edit.value));
  const controls = [...root.querySelectorAll("[data-field]")];
  fields = new Map(controls.map(({ dataset }) => [dataset.field, dataset]));
}

export function fieldNamed(name) {
  return fields.get(name) ?? ANY_SCORE;
}

export function shownValue(name) {
  if (values.has(name)) return values.get(name);
  const { start, follows, under, of } = fieldNamed(name);
  if (follows) return shownValue(follows);
  if (under === undefined) return Number(start);
  let left = 0;
  let full = 0;
  for (const [leftName, fullName] of JSON.parse(of)) {
    left += shownValue(leftName);
    full += shownValue(fullName);
  }
  return Number(left === 0 || 100 * left < under * full);
}

/** Each `{ side, turn, part, points }` that is not 0. */
export function scores() {
  return [...values]
    .map(([name, points]) => [name.match(SCORE), points])
    .filter(([match, points]) => match && points)
    .map(([[, side, turn, part], points]) => ({ side, turn: Number(turn), part, points }));
}

/** Set a field, as far as it goes. Its base is what it shows, unless `base` was shown before. */
export function tap(name, wanted, { label, base = shownValue(name), undoes } = {}) {
  const field = fieldNamed(name);
  const value = Math.min(Math.max(wanted, field.low), field.high);
  if (value === base) return;
  const subject = label ?? field.label;
  const choice = field.choices && JSON.parse(field.choices)[value - field.low];
  queue.add({
    url: root.dataset.url,
    field: name,
    value: String(value),
    bases: [String(base)],
    kind: "choice",
    words: choice ? `${subject}: ${choice}` : `${subject}, ${base}\u00a0→\u00a0${value}`,
    label: subject,
    more: { seen: state().value, undoes: undoes ?? "" },
  });
}
