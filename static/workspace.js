// Moving between an army's roster and its units without leaving the page, and the roster's menus.

import * as queue from "./edit-queue.js";
import { say } from "./live.js";
import { isOfThisPage, onDrawn, startOver, waitingHere } from "./live-page.js";
import { forgetPlace, reveal } from "./places.js";
import { filterAll } from "./search.js";

/** A unit that took longer to add would open under hands that have moved on. */
const PROMPTLY = 5000;
const SAME_GESTURE = 500;

const root = document.querySelector("[data-live-page]");
const armyUrl = root.dataset.url;
const byId = (id) => document.getElementById(id);
const unitUrl = () => (location.pathname === armyUrl ? "" : location.pathname);
const rowOf = (url) => root.querySelector(`.unit-row[data-scope="${CSS.escape(url)}"]`);
let shownUrl = location.pathname;
let rosterScroll = null;
let lastAction = null;
let problemsOnArrival = new Set();

function go(href) {
  const { pathname, hash } = new URL(href, location.href);
  if (pathname === location.pathname) return reveal(hash);
  if (pathname === armyUrl && !hash && history.state?.isOverRoster) return history.back();
  if (pathname !== armyUrl) forgetPlace(pathname);
  history.pushState({ isOverRoster: !unitUrl() }, "", pathname + hash);
  showAddress();
}

function showAddress() {
  const [from, to] = [shownUrl, location.pathname];
  if (from === to) return;
  shownUrl = to;
  lastAction = null;
  if (from === armyUrl) rosterScroll = scrollY;
  root.classList.toggle("unit-open", to !== armyUrl);
  root.classList.add("arriving");
  byId("open-unit").dataset.value = to.match(/\/units\/(\d+)\//)?.[1] ?? 0;
  root.querySelector(".panel-toggle").open = false;
  say();
  if (to === armyUrl) returnToRoster(from);
  else makeRoomFor(to);
  markRows();
  startOver();
}

function returnToRoster(from) {
  if (rosterScroll === null) rowOf(from)?.scrollIntoView({ block: "nearest" });
  else scrollTo(0, rosterScroll);
  rowOf(from)?.querySelector("a").focus({ preventScroll: true });
}

function makeRoomFor(url) {
  scrollTo(0, 0);
  if (byId("editor").dataset.url === url) return;
  // Not morphed from the last unit's, whose open tables and typing are not this one's.
  const empty = Object.assign(document.createElement("div"), { id: "editor" });
  Object.assign(empty.dataset, { onDemand: "", unloaded: "ahead" });
  byId("editor").replaceWith(empty);
}

const armyProblems = () => [...root.querySelectorAll("#army-problems li")];
const textOf = (problem) => problem.firstElementChild.textContent;

function markNewProblem() {
  const fresh = armyProblems().find((problem) => !problemsOnArrival.has(textOf(problem)));
  for (const problem of armyProblems()) problem.toggleAttribute("data-is-new", problem === fresh);
}

function arrive() {
  if (!root.classList.contains("arriving")) return;
  root.classList.remove("arriving");
  problemsOnArrival = new Set(armyProblems().map(textOf));
  if (unitUrl()) byId("editor").focus({ preventScroll: true });
  reveal(location.hash);
}

/** The open unit, those whose edits wait, and those that are yet to be added. */
function markRows() {
  const waiting = waitingHere();
  for (const row of root.querySelectorAll(".unit-row[data-scope]")) {
    const own = waiting.filter((edit) => edit.scope === row.dataset.scope);
    row.classList.toggle("is-waiting", own.length > 0);
    row.classList.toggle("is-leaving", own.at(-1)?.field === "unit:remove");
    row.querySelector("a").ariaCurrent = row.dataset.scope === unitUrl() ? "page" : null;
  }
  const rows = waiting
    .filter((edit) => edit.name)
    .map((edit) => {
      const row = byId("waiting-unit").content.firstElementChild.cloneNode(true);
      row.querySelector("strong").textContent = edit.name;
      return row;
    });
  byId("waiting-units").replaceChildren(...rows);
}

function closeMenus(except) {
  for (const menu of root.querySelectorAll(".menu[open]")) menu.open = menu === except;
}

function undoButton({ scope, value }) {
  const button = Object.assign(document.createElement("button"), {
    className: "fix",
    name: "do",
    value: `unit:restore=${value}`,
    textContent: "Undo",
    ariaLabel: "Undo the removal",
  });
  button.dataset.scope = scope;
  return button;
}

root.addEventListener("click", (event) => {
  closeMenus(event.target.closest("summary")?.parentElement);
  const link = event.target.closest("a[data-in-page]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented) return;
  event.preventDefault();
  if (link.closest("#add-unit")) byId("add-unit").hidePopover();
  go(link.href);
});

root.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.matches(".menu[open]")) target.lastElementChild.scrollIntoView({ block: "nearest" });
    if (target.id !== "add-unit" || target.matches(":popover-open")) return;
    target.querySelector("[data-search]").value = "";
    filterAll();
  },
  true,
);

// A force's own Add button opens that force's part of the list.
root.addEventListener("click", ({ target }) => {
  const part = byId(target.dataset.opens);
  if (!part) return;
  part.open = true;
  requestAnimationFrame(() => part.parentElement.closest("[popover]").scrollTo(0, 0));
});

// The list of units to add covers the page, so the keyboard must not go on behind it.
byId("add-unit").addEventListener("focusout", ({ currentTarget: list, relatedTarget: next }) => {
  if (next && !list.contains(next) && next.popoverTargetElement !== list) list.hidePopover();
});

root.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  target.closest(".menu")?.querySelector("summary").focus();
  closeMenus();
});

root.addEventListener("live-pressed", ({ detail: { button, edit } }) => {
  button.closest(".menu")?.querySelector("summary").focus({ preventScroll: true });
  if (button.closest("#add-unit")) byId("add-unit").hidePopover();
  if (button.closest("#notice")) say();
  const table = button.closest(".fold-row")?.querySelector("summary");
  lastAction = { field: edit.field, table, at: performance.now() };
});

for (const type of ["input", "pointerdown"]) {
  root.addEventListener(type, () => {
    const isBusyAgain = lastAction && performance.now() - lastAction.at > SAME_GESTURE;
    if (isBusyAgain) lastAction = null;
  });
}

queue.on("applied", ({ edit, receipt }) => {
  if (!isOfThisPage(edit)) return;
  const isRemoval = edit.field === "unit:remove";
  const isPrompt = lastAction?.field === edit.field && performance.now() - lastAction.at < PROMPTLY;
  if (isRemoval && edit.scope === unitUrl()) {
    history.replaceState(null, "", armyUrl);
    showAddress();
  }
  if (receipt.open && isPrompt && !waitingHere().length) go(receipt.open);
  if (receipt.notice) say(receipt.notice, ...(isRemoval ? [undoButton(edit)] : []));
  // The pressed button may have moved or gone: keep the keyboard near it.
  if (isPrompt && document.activeElement === document.body) {
    const menu = rowOf(edit.scope)?.querySelector("summary");
    const near = lastAction?.table ?? menu ?? root.querySelector("#notice button");
    near?.focus({ preventScroll: true });
  }
});

queue.on("change", () => {
  if (waitingHere().some((edit) => edit.trouble)) lastAction = null;
  markRows();
});
addEventListener("popstate", showAddress);
onDrawn(() => {
  document.title = `${byId("army-heading").dataset.title} · Musterbook`;
  markRows();
  arrive();
  markNewProblem();
});
problemsOnArrival = new Set(armyProblems().map(textOf));
markRows();
