// A form that saves as it is filled in: its fields and buttons become edits.
// config/web/live_forms.py is the other half.

import { withDrawnBase } from "./edit-bases.js";
import * as queue from "./edit-queue.js";
import * as fields from "./live-fields.js";
import { isBehind, isOfThisPage, onDrawn, waitingHere } from "./live-page.js";
import { recallPlace, reveal } from "./places.js";
import { filterAll } from "./search.js";
import { showUnsaved } from "./unsaved.js";

const TYPING_PAUSE = 250;
const WAIT_BEFORE_LEAVING = 2000;

const root = document.querySelector("[data-live-page]");
const form = document.getElementById("live-form");
const status = document.getElementById("save-status");
let settling;

function showStatus() {
  const [all, waiting] = [queue.edits().filter(isOfThisPage), waitingHere()];
  let [state, text] = ["saved", "Saved"];
  if (waiting.some((edit) => edit.trouble)) [state, text] = ["waiting", "Not saved yet"];
  else if (waiting.length) [state, text] = ["saving", "Saving…"];
  else if (all.length === 1) [state, text] = ["refused", "One change is not saved"];
  else if (all.length) [state, text] = ["refused", `${all.length} changes are not saved`];
  root.dataset.state = state;
  if (status.textContent !== text) status.textContent = text;
}

/** An option's Add changes its row only with the answer. Until then it says what waits. */
function showWaitingPresses() {
  const waiting = waitingHere().filter((edit) => edit.field === "add");
  for (const button of root.querySelectorAll("button[name=do][value^='add=']")) {
    const { url } = fields.contextOf(button);
    const own = waiting.filter((edit) => edit.url === url && `add=${edit.value}` === button.value);
    if (own.length) button.dataset.waiting = `${own.length} waiting`;
    else delete button.dataset.waiting;
  }
}

/** A field that was in hand when someone else changed it catches up once it is let go. */
function settleLater(delay) {
  clearTimeout(settling);
  settling = setTimeout(() => fields.showFields({ saved: !isBehind() }), delay);
}

export function say(...content) {
  document.getElementById("notice").replaceChildren(...content);
}

form.addEventListener("input", ({ target, detail }) => {
  if (!("saved" in target.dataset) || fields.isUnfinished(target)) return;
  const edit = fields.editOf(target, { isPress: detail?.isPress });
  queue.add(edit, fields.isTyped(target) ? TYPING_PAUSE : 0);
  settleLater(fields.STILL_TYPING + 50);
});

form.addEventListener("change", ({ target }) => {
  if (fields.isUnfinished(target)) queue.add(fields.editOf(target));
});

form.addEventListener("focusout", () => settleLater(0));

/** A problem's fix that sets one of a unit's fields is an edit of that field, like any other. */
function asFieldEdit(edit, drawn) {
  const field = edit.field.split(":").at(-1);
  return withDrawnBase({ ...edit, url: edit.scope, field, kind: "choice" }, drawn);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  if (button?.name !== "do") return queue.hurry();
  const [, field, value] = button.value.match(/^([^=]*)=(.*)$/s);
  const { url, scope, subject } = fields.contextOf(button);
  const words = `${subject}: ${button.ariaLabel ?? button.textContent.trim()}`;
  const edit = { url, scope, field, value, words, kind: "button", name: button.dataset.adds };
  const base = button.parentElement.querySelector(`[name="base:${CSS.escape(field)}"]`);
  queue.add(base ? asFieldEdit(edit, base.value) : edit);
  root.dispatchEvent(new CustomEvent("live-pressed", { detail: { button, edit } }));
});

root.addEventListener("click", (event) => {
  if (event.target.dataset.step) fields.step(event.target);
  const link = event.target.closest(".problems a");
  if (link) root.querySelector(".panel-toggle").open = false;
  if (link?.pathname === location.pathname) {
    event.preventDefault();
    reveal(link.hash);
  }
});

/** Resolves to whether all is saved, as soon as it is or cannot be. */
async function saved() {
  const until = performance.now() + WAIT_BEFORE_LEAVING;
  queue.hurry();
  while (waitingHere().length && performance.now() < until) {
    await new Promise((done) => setTimeout(done, 25));
  }
  return !waitingHere().length;
}

// Leaving waits a moment for the last edit, so that the next page is drawn with it.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  const isPlain = !event.ctrlKey && !event.metaKey && !event.shiftKey && !event.defaultPrevented;
  if (!link || !isPlain) return;
  if (!navigator.onLine && waitingHere().some((edit) => edit.trouble === "network")) {
    event.preventDefault();
    say("That page needs a connection.");
  } else if (root.dataset.state === "saving") {
    event.preventDefault();
    saved().then(() => location.assign(link.href));
  }
});

// A copy of the army, say, must not be made without them.
addEventListener("submit", async (event) => {
  if (event.defaultPrevented || !waitingHere().length) return;
  event.preventDefault();
  if (await saved()) event.target.requestSubmit(event.submitter);
  else say("That can be done once your waiting changes are saved.");
});

new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--panel-height", `${target.offsetHeight}px`);
}).observe(root.querySelector(".panel"));

queue.on("refused", ({ edit, isMistyped }) => {
  const retraction = isMistyped && fields.retractionOf(edit);
  if (retraction) queue.retract(edit, retraction);
});
queue.on("applied", ({ wasDrawn }) => wasDrawn && fields.showFields({ saved: !isBehind() }));
queue.on("discarded", () => {
  fields.stopTyping();
  fields.showFields({ saved: true });
});
queue.on("change", () => {
  fields.showFields({ saved: false });
  showStatus();
  showWaitingPresses();
  showUnsaved();
});

onDrawn(() => {
  fields.showFields({ saved: true });
  recallPlace();
  filterAll();
  showWaitingPresses();
  showUnsaved();
});

const early = fields.changedEarly().map((input) => fields.editOf(input));
for (const edit of early) queue.add(edit);
fields.showFields({ saved: false });
recallPlace();
filterAll();
reveal(location.hash);
if (queue.edits().some(isOfThisPage)) showStatus();
