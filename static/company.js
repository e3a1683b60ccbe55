// Editing in company: when to ask the server for news, and telling someone they were overruled.

import * as queue from "./edit-queue.js";
import { onDrawn, refresh } from "./live-page.js";

const WITH_COMPANY = 1000;
const ALONE = 5000;
const HEARTBEAT = 15000;

let lastBeat = Number.NEGATIVE_INFINITY;
let lastPoll = Number.NEGATIVE_INFINITY;
let commentsShown;

async function poll() {
  const now = performance.now();
  const interval = document.querySelector("#company span") ? WITH_COMPANY : ALONE;
  if (!document.hidden && now - lastPoll >= interval) {
    const isHeartbeat = now - lastBeat >= HEARTBEAT;
    lastPoll = now;
    if (isHeartbeat) lastBeat = now;
    await refresh({ isHeartbeat });
  }
  setTimeout(poll, 100);
}

function dropNotice({ url, field }) {
  const notices = [...document.getElementById("overruled").children];
  notices.find((notice) => notice.dataset.key === `${url} ${field}`)?.remove();
}

/** One notice to a field, which stays until it is answered or the field is set again. */
function tellOverruled({ url, field, value, text }) {
  dropNotice({ url, field });
  const notice = document.getElementById("overruled-notice").content.children[0].cloneNode(true);
  notice.dataset.key = `${url} ${field}`;
  notice.querySelector("span").textContent = text;
  notice.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    notice.remove();
    const words = `Take back: ${text}`;
    if ("takeBack" in target.dataset) queue.add({ url, field, value, words, kind: "choice" });
  });
  document.getElementById("overruled").append(notice);
}

onDrawn((answer) => {
  JSON.parse(answer.getElementById("overruled-edits").textContent).forEach(tellOverruled);
  const { comments } = document.getElementById("company").dataset;
  if (commentsShown && comments !== commentsShown) htmx.trigger(document.body, "live-news");
  commentsShown = comments;
});

queue.on("added", dropNotice);
poll();
