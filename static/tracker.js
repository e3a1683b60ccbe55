// The tracker's page. Taps go into the queue, and show at once, with or without a signal.

import { showClocks } from "./clock.js";
import { setText } from "./conflicts.js";
import * as queue from "./edit-queue.js";
import { isOfThisPage, onDrawn, refresh, waitingHere } from "./live-page.js";
import { keepLastWord, recallLastWord } from "./tracker-copy.js";
import { readValues, scores, shownValue, tap } from "./tracker-fields.js";
import { showLog } from "./tracker-log.js";
import { showScoreByTurn } from "./tracker-score.js";
import { showUnsaved } from "./unsaved.js";

const root = document.querySelector("[data-live-page]");
const POLL = "alone" in root.dataset ? 5000 : 1000;
const MISTYPED = "That was not kept. The tracker counts in whole numbers, up to 9,999.";
const finishing = document.getElementById("finishing");
/** The field that is being typed in, with what it showed before. */
let typing = null;

/** Both scores, once the game's result counts. Its tracker is then only read. */
function counted() {
  return JSON.parse(document.getElementById("round").dataset.counted || "null");
}

function showControl(control) {
  const { field, low, follows } = control.dataset;
  const high = follows ? shownValue(follows) : control.dataset.high;
  const value = shownValue(field);
  control.inert = Boolean(counted());
  control.dataset.value = value;
  for (const input of control.querySelectorAll("input, select")) {
    if (input.type === "checkbox") input.checked = value > 0;
    else if (input !== typing?.input) input.value = value;
  }
  for (const button of control.querySelectorAll("[data-by]")) {
    button.disabled = button.dataset.by < 0 ? value <= low : value >= high;
  }
  for (const button of control.querySelectorAll("[data-set]")) {
    button.hidden = Number(button.dataset.set) === value;
  }
}

function showScoreboard() {
  setText(root.querySelector("[data-turn]"), String(shownValue("turn")));
  for (const side of root.querySelectorAll(".scoreboard [data-side]")) {
    const own = scores().filter((score) => score.side === side.dataset.side);
    const total = own.reduce((sum, score) => sum + score.points, 0);
    setText(
      side.querySelector("[data-total]"),
      counted()?.[side.dataset.side - 1] ?? String(total),
    );
    side.ariaCurrent = String(Number(side.dataset.side) === shownValue("active"));
  }
}

function showEarned(awards) {
  const earned = [...awards.querySelectorAll(".award")].flatMap((award) => {
    const { value } = (award.querySelector("[data-field]") ?? award).dataset;
    const name = (award.querySelector("span") ?? award).textContent.trim();
    return value > 0 ? [value > 1 ? `${value}× ${name}` : name] : [];
  });
  setText(awards.querySelector("[data-earned]"), earned.join(" · "));
}

function showStatus() {
  const waiting = waitingHere();
  const isCutOff = "offlinePage" in root.dataset || waiting.some((edit) => edit.trouble);
  const unsaved = queue.edits().filter(isOfThisPage);
  let text = "Saved";
  if (unsaved.length) text = waiting.length ? "Saving…" : "Not all is saved";
  if (isCutOff) text = waiting.length ? `No signal · ${waiting.length} waiting` : "No signal";
  root.dataset.state = isCutOff ? "cut-off" : "connected";
  setText(document.getElementById("save-status"), text);
  // Nobody agrees to a report that lacks her last taps.
  for (const button of root.querySelectorAll("[data-needs-signal] button:not([type])")) {
    button.disabled = isCutOff || unsaved.length > 0;
  }
  root.querySelector(".if-refused").hidden = unsaved.length === waiting.length;
}

function show() {
  readValues();
  showScoreByTurn();
  readValues(); // the score's controls may now stand for another turn
  root.querySelectorAll("[data-field]").forEach(showControl);
  for (const place of root.querySelectorAll("[data-shows]")) {
    setText(place, String(shownValue(place.dataset.shows)));
  }
  root.querySelectorAll(".awards").forEach(showEarned);
  showScoreboard();
  showLog({ isOver: Boolean(counted()) });
  showClocks();
  showStatus();
  showUnsaved();
}

function openTab(name) {
  for (const section of root.querySelectorAll("[data-tab]")) {
    section.classList.toggle("is-open", section.dataset.tab === name);
  }
  for (const button of root.querySelectorAll("[data-opens]")) {
    button.ariaPressed = String(button.dataset.opens === name);
  }
  history.replaceState(history.state, "", `${root.dataset.url}#${name}`);
}

root.addEventListener("click", ({ target }) => {
  if (typing && target !== typing.input) typing.input.blur(); // Safari leaves the focus where it is
  const { opens, by, set } = target.dataset;
  const field = target.closest("[data-field]")?.dataset.field;
  if (by) tap(field, shownValue(field) + Number(by));
  if (set) tap(field, Number(set));
  if (opens) {
    openTab(opens);
    scrollTo(0, 0);
  }
});

root.addEventListener("focusin", ({ target }) => {
  if (!target.matches("[data-field] input[inputmode]")) return;
  const { field, label } = target.closest("[data-field]").dataset;
  typing = { input: target, field, label, base: shownValue(field) };
  target.select();
});

root.addEventListener("focusout", ({ target }) => {
  if (target !== typing?.input) return;
  const { field, ...seen } = typing;
  const text = target.value.trim().replace("−", "-");
  typing = null;
  if (/^-?\d{1,4}$/.test(text)) tap(field, Number(text), seen);
  setText(document.getElementById("mistyped"), /^(-?\d{1,4})?$/.test(text) ? "" : MISTYPED);
  show();
});

root.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target !== typing?.input) return;
  event.preventDefault(); // in the report, it would agree
  event.target.blur();
});

root.addEventListener("change", ({ target }) => {
  const field = target.closest("[data-field]")?.dataset.field;
  if (field && target.type === "checkbox") tap(field, Number(target.checked));
  if (field && target.matches("select")) tap(field, Number(target.value));
  show();
});

async function keepAwake() {
  // A browser may refuse, as when its battery is low, and plain HTTP has no such lock.
  if (!document.hidden) await navigator.wakeLock?.request("screen").catch(() => {});
}

async function keepPolling() {
  try {
    if (!document.hidden) await poll();
  } finally {
    setTimeout(keepPolling, POLL);
  }
}

async function poll({ isHeartbeat = false } = {}) {
  const wasCutOff = "offlinePage" in root.dataset;
  const status = await refresh({ isHeartbeat: isHeartbeat || wasCutOff });
  if (wasCutOff && status) queue.hurry();
  showStatus();
}

document.addEventListener("visibilitychange", () => {
  keepAwake();
  if (!document.hidden) poll({ isHeartbeat: true });
});
queue.on("change", show);
onDrawn(() => {
  keepLastWord();
  show();
});

const wanted = location.hash.slice(1);
recallLastWord();
keepLastWord();
openTab(root.querySelector(`[data-tab="${CSS.escape(wanted)}"]`) ? wanted : "scores");
show();
if (wanted === "finish") finishing.showPopover();
keepAwake();
keepPolling();
