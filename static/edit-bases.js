// What the author of an edit was looking at. config/web/field_edits.py is the other half.
//
// An edit's `bases` are the values of its field that it may replace. `linked` has the same for
// the numbers that are lost when an option is given up.

import * as queue from "./edit-queue.js";

/** What each address's fields last showed. For one being typed in, that may not be what is saved. */
const shownAt = new Map();

function shownIn(url) {
  if (!shownAt.has(url)) shownAt.set(url, new Map());
  return shownAt.get(url);
}

export function noteShown(url, field, value) {
  shownIn(url).set(field, value);
}

export function shownValue(url, field) {
  return shownIn(url).get(field) ?? "";
}

function unsavedIn(url, field) {
  return queue.edits().filter((edit) => queue.setsSameField({ url, field }, edit));
}

/** For a pick's number, the unsaved edits that tick or choose its option. */
function unsavedChoicesFor(url, field) {
  const [kind, option] = field.split(":");
  if (kind !== "pick") return [];
  const [table] = option.split(".");
  return [...unsavedIn(url, `option:${option}`), ...unsavedIn(url, `table:${table}`)];
}

/** A new choice in a table takes over the old one's quantity, which its row does not show yet. */
function quantitiesTakenOver(url, field) {
  if (!field.endsWith(":quantity")) return [];
  return unsavedChoicesFor(url, field)
    .flatMap((choice) => Object.entries(choice.linked ?? {}))
    .filter(([name]) => name.endsWith(":quantity"))
    .flatMap(([, values]) => values);
}

function seenIn(url, field) {
  return [...new Set([shownValue(url, field), ...quantitiesTakenOver(url, field)])];
}

function numbersOfChosenOption(url, field) {
  const [kind, key] = field.split(":");
  if (kind !== "option" && kind !== "table") return {};
  const prefix = `pick:${kind === "option" ? key : shownValue(url, field)}:`;
  const linked = {};
  for (const name of shownIn(url).keys()) {
    if (!name.startsWith(prefix)) continue;
    // What a number shows may yet be refused, and then what it showed before still stands.
    const earlier = unsavedIn(url, name).flatMap((edit) => edit.bases ?? []);
    linked[name] = [...new Set([...seenIn(url, name), ...earlier])];
  }
  return linked;
}

/** A press of + or − is relative, unless it goes on from a number that is itself not saved. */
function canBeRelative(url, field) {
  const isWaitingPress = (edit) => edit.isRelative && !edit.refusal;
  return unsavedIn(url, field).every(isWaitingPress) && !unsavedChoicesFor(url, field).length;
}

/** Give an edit its bases, and note that its field now shows its value. */
export function withBases(edit, { isPress }) {
  const { url, field, value } = edit;
  const based = {
    ...edit,
    bases: seenIn(url, field),
    linked: numbersOfChosenOption(url, field),
    isRelative: isPress && canBeRelative(url, field),
  };
  noteShown(url, field, value);
  return based;
}

/** For a button that sets a field, and that was drawn while the field had the value `drawn`. */
export function withDrawnBase(edit, drawn) {
  const latest = unsavedIn(edit.url, edit.field).at(-1);
  return { ...edit, bases: [latest?.value ?? drawn] };
}
