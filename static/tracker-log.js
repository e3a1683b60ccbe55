// The log of a tracker: the taps that still wait, and undoing any tap.

import { waitingHere } from "./live-page.js";
import { fieldNamed, shownValue, tap } from "./tracker-fields.js";

const root = document.querySelector("[data-live-page]");
const waitingList = document.getElementById("waiting-taps");
const undoLast = document.getElementById("undo-last");

function lineOf(edit) {
  const line = document.getElementById("waiting-tap").content.firstElementChild.cloneNode(true);
  line.dataset.edit = edit.id;
  line.querySelector("[data-words]").textContent = edit.words;
  const [base] = edit.bases;
  const back = fieldNamed(edit.field).choices ? { backTo: base } : { backBy: base - edit.value };
  const who = edit.more.undoes ? {} : { who: root.dataset.user };
  const about = { undoes: edit.id, ofField: edit.field, label: edit.label };
  Object.assign(line.querySelector("button").dataset, about, back, who);
  return line;
}

function lastOwnTap() {
  return root.querySelector(`[data-who="${root.dataset.user}"]:not([hidden])`);
}

export function showLog({ isOver }) {
  const waiting = waitingHere();
  const shown = [...waitingList.children].map((line) => line.dataset.edit);
  const wanted = waiting.toReversed();
  if (String(shown) !== String(wanted.map((edit) => edit.id))) {
    waitingList.replaceChildren(...wanted.map(lineOf));
  }
  const beingUndone = new Set(waiting.map((edit) => edit.more.undoes));
  for (const button of root.querySelectorAll("[data-undoes]")) {
    button.hidden = isOver || beingUndone.has(button.dataset.undoes);
  }
  undoLast.disabled = !lastOwnTap();
}

/** A count goes back by as much as it moved, so that later taps of it stand. */
function undo(button) {
  const { ofField, backTo, backBy, label, undoes } = button.dataset;
  const value = backTo === undefined ? shownValue(ofField) + Number(backBy) : Number(backTo);
  tap(ofField, value, { label, undoes });
}

root.addEventListener("click", ({ target }) => {
  const button = target === undoLast ? lastOwnTap() : target.closest("[data-of-field]");
  if (button) undo(button);
});
