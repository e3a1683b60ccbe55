// Says on every page what is not saved yet. Loading this is also what sends the queue.

import { setText, showConflict } from "./conflicts.js";
import * as queue from "./edit-queue.js";
import { isDrawn } from "./visibility.js";

const SLOW = 2500;
const ARRIVED = "musterbook:arrived";
const REASONS = {
  login: "You are signed out. Sign in, and saving goes on.",
  network: "No connection.",
  server: "Saving has failed so far, and we keep trying.",
};
const STORED = "This browser keeps what is waiting, even if you close this tab.";
const NOT_STORED = "This browser cannot store your changes: they are lost if you leave this page.";

const tray = document.getElementById("unsaved");
const [details, list, outcome] = ["details", "ul", "[data-outcome]"].map((s) =>
  tray.querySelector(s),
);
const keepsItselfCurrent = "live" in tray.dataset;
/** Waiting as the page was drawn, so that it shows the army without them. */
const missed = new Set(keepsItselfCurrent ? [] : queue.waiting().map((edit) => edit.id));
let arrived = 0;
let mayReload = tray.dataset.method === "GET";

const counted = (count) => (count === 1 ? "1 change is" : `${count} changes are`);

function isToldAtItsField(edit) {
  const notes = document.querySelectorAll(`:is(.field-error, .conflict)[data-edit="${edit.id}"]`);
  return [...notes].some((note) => !tray.contains(note) && isDrawn(note));
}

function stateOf(edit) {
  if (edit.refusal) return edit.conflict ? "" : `Not saved. ${edit.refusal}`;
  return queue.isSetAside(edit) ? "Set aside, with later changes to the same unit." : "";
}

function showItem(edit) {
  const template = document.getElementById("unsaved-edit").content.firstElementChild;
  const item =
    list.querySelector(`li[data-edit="${edit.id}"]`) ?? list.appendChild(template.cloneNode(true));
  item.dataset.edit = edit.id;
  setText(item.querySelector("[data-words]"), wordsOf(edit));
  setText(item.querySelector("[data-state]"), stateOf(edit));
  const retry = item.querySelector("[data-retry]");
  setText(retry, edit.remedy?.label ?? "Retry");
  retry.hidden = Boolean(edit.conflict) || (!edit.refusal && !edit.trouble);
  item.querySelector("[data-discard]").hidden = Boolean(edit.conflict);
  if (edit.conflict) showConflict(item, edit);
  else item.querySelector(".conflict")?.remove();
}

/** A conflict shows the value itself, so its words only say where it is. */
function wordsOf({ words, subject, conflict }) {
  return conflict && subject ? `${subject}: ${conflict.label}` : words;
}

function reasonFor(trouble, isLost) {
  if (isLost) return `${REASONS[trouble] ?? ""} ${NOT_STORED}`;
  return trouble ? `${REASONS[trouble]} ${STORED}` : "";
}

/** A quiet page has its own mark for edits that only wait for the network. */
function isShownByPage(waiting) {
  const isInHand = (edit) => edit.trouble !== "login" && !queue.isSetAside(edit);
  return "quiet" in tray.dataset && waiting.every(isInHand) && !queue.wouldBeLostOnClosing();
}

export function showUnsaved() {
  const waiting = queue.waiting();
  const isOverdue = (edit) => edit.trouble || missed.has(edit.id) || Date.now() - edit.order > SLOW;
  const late = waiting.some(isOverdue) && !isShownByPage(waiting) ? waiting : [];
  const isTypoAtItsField = (edit) => edit.isMistyped && isToldAtItsField(edit);
  const refused = queue.edits().filter((edit) => edit.refusal && !isTypoAtItsField(edit));
  const shown = [...refused, ...late];

  const isNews = (edit) => !list.querySelector(`[data-edit="${edit.id}"].needs-answer`);
  const untold = refused.filter((edit) => !isToldAtItsField(edit));
  const needAnswer = [...untold, ...late.filter(queue.isSetAside)];
  if (needAnswer.some(isNews) || (details.hidden && !keepsItselfCurrent)) details.open = true;
  shown.forEach(showItem);
  for (const item of [...list.children]) {
    if (!shown.some((edit) => edit.id === item.dataset.edit)) item.remove();
    item.classList.toggle(
      "needs-answer",
      needAnswer.some((edit) => edit.id === item.dataset.edit),
    );
  }

  const headlines = [];
  if (refused.length) headlines.push(`${counted(refused.length)} not saved.`);
  if (late.length) headlines.push(`${counted(late.length)} waiting to be saved.`);
  const trouble = Object.keys(REASONS).find((kind) => late.some((edit) => edit.trouble === kind));
  setText(tray.querySelector("[data-headline]"), headlines.join(" "));
  const isLost = queue.wouldBeLostOnClosing();
  setText(tray.querySelector("[data-reason]"), reasonFor(trouble, isLost));
  tray.querySelector("[data-caveat]").hidden = isLost || !trouble;
  tray.querySelector("[data-outdated]").hidden = keepsItselfCurrent || !late.length;
  const signIn = tray.querySelector("[data-sign-in]");
  signIn.hidden = trouble !== "login";
  signIn.target = isLost ? "_blank" : "";
  signIn.search = new URLSearchParams({ next: location.pathname + location.search });
  details.hidden = !shown.length;
  if (details.hidden) details.open = false;
  tray.hidden = details.hidden && outcome.hidden;
}

function showArrival(count, needsReload) {
  outcome.hidden = false;
  setText(outcome.querySelector("span"), `${counted(count)} now saved.`);
  outcome.querySelector("button").hidden = !needsReload;
}

/** Once all that this page was drawn without has arrived, draw it again. */
function noteArrival(edit) {
  if (!missed.delete(edit.id)) return;
  arrived += 1;
  reloadIfDone();
}

function reloadIfDone() {
  const isComing = (edit) => missed.has(edit.id) && !queue.isSetAside(edit);
  if (!arrived || queue.waiting().some(isComing)) return;
  if (mayReload) {
    history.replaceState({ ...history.state, [ARRIVED]: arrived }, "");
    mayReload = false;
    location.reload();
  } else {
    showArrival(arrived, true);
  }
}

tray.addEventListener("click", ({ target }) => {
  if ("reload" in target.dataset) return location.assign(location.pathname + location.search);
  const edit = queue.edits().find(({ id }) => id === target.closest("li")?.dataset.edit);
  if (!edit) return;
  if ("discard" in target.dataset) {
    queue.discard(edit);
  } else if ("retry" in target.dataset) {
    if (!keepsItselfCurrent) missed.add(edit.id);
    if (edit.remedy) queue.add({ ...edit.remedy, scope: edit.scope, kind: "button" });
    else queue.retry(edit);
  }
});

// Reloading would take away what is being typed.
document.addEventListener("input", () => {
  mayReload = false;
});
queue.on("applied", ({ edit }) => noteArrival(edit));
queue.on("left", noteArrival);
queue.on("refused", reloadIfDone);
queue.on("resent", (edit) => keepsItselfCurrent || missed.add(edit.id));
// A live page calls it after drawing its fields, which may already tell of the edit.
if (!keepsItselfCurrent) queue.on("change", showUnsaved);
setInterval(showUnsaved, 1000);

if (history.state?.[ARRIVED]) {
  showArrival(history.state[ARRIVED], false);
  history.replaceState({ ...history.state, [ARRIVED]: 0 }, "");
}
showUnsaved();
