// Keeps a live page equal to the server's. A request says what the page shows, and the answer
// has the parts that differ, which are morphed in. config/web/fragments.py is the other half.

import * as queue from "./edit-queue.js";
import { keepingStill, pressEnded } from "./keeping-still.js";
import { request } from "./requests.js";

/** What fits a header. A part that is left out is merely sent again. */
const MAX_DIGESTS = 800;
const RETRY = 2000;

const root = document.querySelector("[data-live-page]");
/** An answer is a difference from the page as it was. This moves when it no longer is that. */
let generation = 0;
let catchUpsWanted = 0;
let catchUpsDone = 0;
let retrying;
/** Counts the answers that changed something, to tell which parts on demand have missed one. */
let changes = 0;
const changesSeen = new WeakMap();

export const isOfThisPage = (edit) => edit.url.startsWith(root.dataset.url);
export const waitingHere = () => queue.waiting().filter(isOfThisPage);
export const isBehind = () => catchUpsDone < catchUpsWanted;

/** `listener` runs after an answer's parts are in the page. */
export function onDrawn(listener) {
  root.addEventListener("live-drawn", listener);
}

function onDemand() {
  return [...root.querySelectorAll("[data-on-demand]")];
}

function isInSight(part) {
  const holders = [part.closest("details"), part.closest("[popover]")].filter(Boolean);
  return holders.length > 0 && holders.every((each) => each.matches("[open], :popover-open"));
}

function isWanted(part) {
  return part.dataset.unloaded === "ahead" || isInSight(part);
}

function describe() {
  const wanted = onDemand().filter(isWanted);
  const headers = {};
  for (const { dataset } of root.querySelectorAll("[data-known]")) {
    headers[`X-Known-${dataset.known}`] = dataset.value;
  }
  const digests = [...root.querySelectorAll("[data-part]")]
    .filter((part) => {
      const holder = part.closest("[data-on-demand]");
      return !holder || wanted.includes(holder);
    })
    .map((part) => part.dataset.part);
  headers["X-Known-Parts"] = digests.slice(0, MAX_DIGESTS).join(" ");
  headers["X-Known-Open"] = wanted.map((part) => part.id).join(" ");
  return { headers, generation, wanted };
}

/** Resolves to whether the answer still fitted the page. */
async function draw(answer, asked, { isOwn }) {
  await pressEnded();
  if (asked.generation !== generation) return false;
  generation += 1;
  const template = Object.assign(document.createElement("template"), { innerHTML: answer.text });
  const parts = [...template.content.querySelectorAll("[data-part]")].filter(
    (p) => !p.parentElement,
  );
  if (parts.some((part) => part.id !== "presence")) changes += 1;
  const morph = () => {
    for (const part of parts) {
      const old = document.getElementById(part.id);
      if (old) Idiomorph.morph(old, part).forEach(htmx.process);
    }
    for (const part of asked.wanted) {
      changesSeen.set(part, changes);
      part.removeAttribute("aria-busy");
    }
    root.dispatchEvent(new Event("live-drawn"));
  };
  if (isOwn) morph();
  else keepingStill(morph);
  if (parts.length) htmx.trigger(document.body, "live-saved");
  fetchUnloaded(asked.wanted);
  return true;
}

function fetchUnloaded(alreadyAsked = []) {
  const isMissing = (part) => part.dataset.unloaded && isWanted(part);
  if (onDemand().some((part) => isMissing(part) && !alreadyAsked.includes(part))) catchUp();
}

/** Ask for what has changed. A heartbeat is answered in full, and says "I am here". */
export async function refresh({ isHeartbeat }) {
  const asked = describe();
  const wantedThen = catchUpsWanted;
  const url = location.pathname + (isHeartbeat ? "?heartbeat=1" : "");
  const answer = await request(url, { headers: asked.headers });
  root.toggleAttribute("data-offline-page", !answer?.isOurs);
  if (!answer?.isOurs) return null;
  // The army's own address shows what is left to see: its read-only page, or nothing.
  if (answer.header("HX-Refresh")) {
    htmx.trigger(document.body, "live-closing");
    location.assign(root.dataset.url);
  }
  if (answer.header("HX-Redirect") && !waitingHere().length) {
    location.assign(answer.header("HX-Redirect"));
  }
  const isDrawn = answer.status === 200 && (await draw(answer, asked, { isOwn: false }));
  if (isDrawn && isHeartbeat) catchUpsDone = wantedThen;
  return answer.status;
}

/** Refresh now, and again until it has worked or the server has said no. */
export function catchUp() {
  catchUpsWanted += 1;
  const wanted = catchUpsWanted;
  const attempt = async () => {
    // A fault in drawing is reported, and counts as one more failed attempt.
    const status = await refresh({ isHeartbeat: true }).catch((error) => reportError(error));
    const isRefused = status >= 400 && status < 500;
    if (!isBehind() || isRefused || wanted !== catchUpsWanted) return;
    retrying = setTimeout(attempt, status === 200 ? 0 : RETRY);
  };
  clearTimeout(retrying);
  retrying = setTimeout(attempt);
}

/** The page now shows something else, so answers that are on their way no longer fit. */
export function startOver() {
  generation += 1;
  catchUp();
}

queue.drawAnswersWith((edit) => {
  if (!isOfThisPage(edit) || edit.isComment) return null;
  const asked = describe();
  return { headers: asked.headers, draw: (answer) => draw(answer, asked, { isOwn: true }) };
});
queue.on("applied", ({ edit, wasDrawn }) => isOfThisPage(edit) && !wasDrawn && startOver());
queue.on("left", (edit) => isOfThisPage(edit) && startOver());
queue.on("refused", ({ edit }) => isOfThisPage(edit) && catchUp());
// Its answer may be all that was lost.
queue.on("discarded", catchUp);

root.addEventListener(
  "toggle",
  ({ target }) => {
    const inside = target.popover ? "[data-on-demand]" : ":scope > [data-on-demand]";
    const part = [...target.querySelectorAll(inside)].find(isInSight);
    if (!part || (changesSeen.get(part) === changes && !part.dataset.unloaded)) return;
    // Its prices stay hidden until they are known to be right.
    if (changesSeen.has(part)) part.setAttribute("aria-busy", "true");
    catchUp();
  },
  true,
);

fetchUnloaded();
