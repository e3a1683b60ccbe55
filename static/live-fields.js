// The fields of a live form. Each shows its unsaved edit, or else what the server has.

import { showConflict } from "./conflicts.js";
import { noteShown, shownValue, withBases } from "./edit-bases.js";
import * as queue from "./edit-queue.js";

export const STILL_TYPING = 3000;
const WORDS_OF_A_VALUE = 300;

const root = document.querySelector("[data-live-page]");
/** For each field since it last got the focus: what it held then, and all that was typed. */
const visits = new WeakMap();
let typedAt = Number.NEGATIVE_INFINITY;

const urlOf = (input) => input.closest("[data-url]").dataset.url;
const isTick = (input) => input.type === "radio" || input.type === "checkbox";
export const isTyped = (input) => input.matches("textarea, input:not([type])");

/** A number that is still being typed, and that would only be refused. */
export function isUnfinished(input) {
  return "low" in input.dataset && /^[-+]?$/.test(input.value.trim());
}

/** Where an element's edits go, what they queue behind, and what they are about. */
export function contextOf(element) {
  const { url } = element.closest("[data-url]").dataset;
  const scope = element.closest("[data-scope], [data-url]").dataset.scope ?? url;
  const about = element.closest("[data-subject], [data-live-page], #editor");
  const subject = about.dataset.subject ?? about.querySelector("[data-name]")?.dataset.name;
  return { url, scope, subject: subject ?? root.dataset.subject };
}

function inWords(input) {
  const { label } = input.closest("[data-label]").dataset;
  if (input.type === "radio") return `choose ${label}`;
  if (input.type === "checkbox") return `${input.checked ? "add" : "remove"} ${label}`;
  const text = input.selectedOptions?.[0].textContent.trim() ?? input.value;
  const cut = text.length > WORDS_OF_A_VALUE ? `${text.slice(0, WORDS_OF_A_VALUE)}…` : text;
  return `set ${label} to “${cut}”`;
}

export function editOf(input, { isPress = false } = {}) {
  const { url, scope, subject } = contextOf(input);
  const edit = {
    url,
    scope,
    field: input.name,
    value: input.type === "checkbox" && !input.checked ? "" : input.value,
    subject,
    words: `${subject}: ${inWords(input)}`,
    kind: isTyped(input) ? "typed" : "choice",
  };
  return withBases(edit, { isPress });
}

function isInHand(input) {
  if (input !== document.activeElement || !isTyped(input)) return false;
  // The server trims text, so a field with the cursor in it takes only a real difference.
  const isTrimmed = input.value.trim() === input.dataset.saved;
  return isTrimmed || isUnfinished(input) || performance.now() - typedAt < STILL_TYPING;
}

/** Return what the server has for the field. Of a radio group, only the chosen button knows. */
function savedValue(input) {
  if (!isTick(input)) return input.dataset.saved;
  return input.dataset.saved === "yes" ? input.value : "";
}

/** Note what is on screen, which is the base of the next edit. */
function noteValues(shown) {
  for (const [input] of shown) noteShown(urlOf(input), input.name, "");
  for (const [input, value] of shown) {
    if (value) noteShown(urlOf(input), input.name, value);
  }
}

/** Return whether the field now shows the value. One that is being typed in may not. */
function showValue(input, edit) {
  if (isTick(input)) {
    input.checked = edit ? edit.value === input.value : input.dataset.saved === "yes";
    return true;
  }
  const value = edit?.value ?? input.dataset.saved;
  if (input.value === value) return true;
  if (isInHand(input)) return false;
  input.value = value;
  if (!edit) beginVisit(input);
  return true;
}

function showRefusal(input, edit) {
  const field = input.closest("[data-label]");
  const old = field.querySelector(":scope > .field-error[data-edit]");
  const isRefused = edit?.refusal && !edit.conflict && (input.type !== "radio" || input.checked);
  const refused = isRefused ? edit : null;
  if (old?.dataset.edit !== refused?.id) {
    old?.remove();
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
    if (refused) field.append(errorNote(refused));
  }
  if (refused) {
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-describedby", `error-${refused.id}`);
  }
}

function errorNote(edit) {
  const note = Object.assign(document.createElement("p"), {
    id: `error-${edit.id}`,
    className: "field-error",
    role: "alert",
    textContent: `${edit.refusal} This change is not saved.`,
  });
  Object.assign(note.dataset, { edit: edit.id, local: "" });
  return note;
}

/** Without `saved`, a field that has no edit is left alone: the page may not know its value yet. */
export function showFields({ saved }) {
  const ofFields = queue.edits().filter(({ kind }) => kind === "typed" || kind === "choice");
  const latest = new Map(ofFields.map((edit) => [`${edit.url} ${edit.field}`, edit]));
  const shown = new Map();
  const conflicts = new Set();
  for (const input of root.querySelectorAll("[data-saved]")) {
    const edit = latest.get(`${urlOf(input)} ${input.name}`);
    if ((edit || saved) && showValue(input, edit))
      shown.set(input, edit?.value ?? savedValue(input));
    showRefusal(input, edit);
    if (edit?.conflict && (input.type !== "radio" || input.checked)) {
      conflicts.add(showConflict(roomBelow(input), edit));
    }
  }
  noteValues(shown);
  for (const view of root.querySelectorAll("[data-conflict]")) {
    if (!conflicts.has(view) && !view.closest("#unsaved")) view.remove();
  }
}

/** Return the nearest element around a field that is wide enough for two values. */
function roomBelow(input) {
  const group = input.type === "radio" && input.closest(".as-buttons")?.parentElement;
  return group || input.closest(".option, .title-row") || input.closest("[data-label]");
}

/** Let every field show its value, even the one that has the cursor. */
export function stopTyping() {
  typedAt = Number.NEGATIVE_INFINITY;
}

export function step(button) {
  const input = button.parentElement.querySelector("input");
  const [low, high] = [Number(input.dataset.low), Number(input.dataset.high)];
  const size = Number(button.dataset.step);
  const ungrouped = input.value.replace(
    /[., ](?=\d{3}(\D|$))/g,
    Number.isInteger(size) ? "" : "$&",
  );
  const current = Number(ungrouped.replace(",", ".")) || 0;
  const snapped = (size > 0 ? Math.floor : Math.ceil)(current / Math.abs(size) + size / 1e9);
  const next = snapped * Math.abs(size) + size;
  const wasUnfinished = input.value.trim() !== shownValue(urlOf(input), input.name).trim();
  input.value = Number(Math.min(Math.max(next, low), high).toFixed(4));
  input.dispatchEvent(
    new CustomEvent("input", { bubbles: true, detail: { isPress: !wasUnfinished } }),
  );
}

function beginVisit(input) {
  visits.set(input, { before: input.value, typed: new Set() });
}

/** On the way to a refused 25, a 2 may have been saved. Nobody meant that one. */
export function retractionOf({ url, scope, field }) {
  const isIt = (input) => input.name === field && contextOf(input).url === url;
  const input = [...root.querySelectorAll("[data-low]")].find(isIt);
  const visit = input && visits.get(input);
  if (!visit?.typed.has(input.dataset.saved) || input.dataset.saved === visit.before) return null;
  const words = `Go back to ${visit.before}`;
  const bases = [input.dataset.saved];
  return { url, scope, field, value: visit.before, bases, kind: "retraction", words };
}

/** Those that were changed while the scripts were still loading. */
export function changedEarly() {
  return [...root.querySelectorAll("[data-saved]")].filter((input) => {
    if (input.type === "radio") return input.checked && !input.defaultChecked;
    if (input.type === "checkbox") return input.checked !== input.defaultChecked;
    if (input.type === "text") return input.value !== input.defaultValue.replace(/[\r\n]/g, "");
    if (input.type === "textarea") return input.value !== input.defaultValue;
    const drawn = [...input.options].findIndex((option) => option.defaultSelected);
    return input.selectedIndex !== Math.max(drawn, 0);
  });
}

root.addEventListener("input", ({ target }) => {
  typedAt = performance.now();
  if (target === document.activeElement) visits.get(target)?.typed.add(target.value.trim());
});

root.addEventListener("focusin", ({ target }) => {
  stopTyping();
  if (!target.hasAttribute("aria-invalid")) beginVisit(target);
});

noteValues([...root.querySelectorAll("[data-saved]")].map((input) => [input, savedValue(input)]));
