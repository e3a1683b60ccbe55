// A round's clock. It goes by the server's time, so that every screen shows it alike.

import { request } from "./requests.js";

const KEY = "musterbook:clock-offset";
const TICK = 250;
const ASK_AGAIN = 10 * 60 * 1000;
const RETRY = 5000;
/** An answer that took longer says too little about the time. */
const SLOWEST_ANSWER = 2000;

let offset = 0;
let askAt = 0;

async function askTheTime() {
  const sent = performance.now();
  askAt = Number.POSITIVE_INFINITY;
  const answer = await request("/time");
  const took = performance.now() - sent;
  const isGood = answer?.isOurs && answer.status === 200 && took < SLOWEST_ANSWER;
  askAt = performance.now() + (isGood ? ASK_AGAIN : RETRY);
  if (!isGood) return;
  offset = Number(answer.text) + took / 2 - Date.now();
  try {
    localStorage.setItem(KEY, offset);
  } catch {
    // A page that opens with no signal then trusts the phone's own clock.
  }
}

function inFigures(seconds) {
  const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");
  const minutes = `${twoDigits((seconds % 3600) / 60)}:${twoDigits(seconds % 60)}`;
  return seconds < 3600 ? minutes : `${Math.floor(seconds / 3600)}:${minutes}`;
}

export function showClocks() {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const { endsAt, seconds } = clock.dataset;
    if (endsAt && performance.now() >= askAt) askTheTime();
    const left = endsAt ? Math.ceil((endsAt - Date.now() - offset) / 1000) : Number(seconds);
    const text = left > 0 ? inFigures(left) : "Time is up";
    if (clock.textContent !== text) clock.textContent = text;
    clock.toggleAttribute("data-over", left <= 0);
  }
}

export function runClocks() {
  try {
    offset = Number(localStorage.getItem(KEY));
  } catch {
    // As above.
  }
  showClocks();
  setInterval(showClocks, TICK);
  document.addEventListener("htmx:afterSwap", showClocks);
}
