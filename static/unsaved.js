// Says on every page what is not saved yet. Loading this is also what sends the queue.

import * as queue from "./edit-queue.js";

const SLOW = 2500;
const ARRIVED = "musterbook:arrived";
const REASONS = {
  login: "You are signed out. Nothing is lost: sign in, and saving goes on.",
  network: "No connection. Nothing is lost, even if you close this tab.",
  server: "Saving has failed so far. Nothing is lost, and we keep trying.",
};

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
  const error = document.querySelector(`.field-error[data-edit="${edit.id}"]`);
  return edit.isMistyped && Boolean(error?.checkVisibility());
}

function showItem(edit) {
  const item =
    list.querySelector(`[data-edit="${edit.id}"]`) ??
    list.appendChild(tray.querySelector("template").content.firstElementChild.cloneNode(true));
  item.dataset.edit = edit.id;
  setText(item.querySelector("[data-words]"), edit.words);
  const state = queue.isSetAside(edit) ? "Set aside, with later changes to the same unit." : "";
  setText(item.querySelector("[data-state]"), edit.refusal ? `Not saved. ${edit.refusal}` : state);
  const retry = item.querySelector("[data-retry]");
  setText(retry, edit.remedy?.label ?? "Retry");
  retry.hidden = !edit.refusal && !edit.trouble;
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function showUnsaved() {
  const waiting = queue.waiting();
  const isOverdue = (edit) => edit.trouble || missed.has(edit.id) || Date.now() - edit.order > SLOW;
  const late = waiting.some(isOverdue) ? waiting : [];
  const refused = queue.edits().filter((edit) => edit.refusal && !isToldAtItsField(edit));
  const shown = [...refused, ...late];

  const isNews = (edit) => !list.querySelector(`[data-edit="${edit.id}"].needs-answer`);
  const needAnswer = [...refused, ...late.filter(queue.isSetAside)];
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
  setText(tray.querySelector("[data-reason]"), REASONS[trouble] ?? "");
  tray.querySelector("[data-outdated]").hidden = keepsItselfCurrent || !late.length;
  const signIn = tray.querySelector("[data-sign-in]");
  signIn.hidden = trouble !== "login";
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
queue.on("change", showUnsaved);
setInterval(showUnsaved, 1000);

if (history.state?.[ARRIVED]) {
  showArrival(history.state[ARRIVED], false);
  history.replaceState({ ...history.state, [ARRIVED]: 0 }, "");
}
showUnsaved();
