// Editing in company: when to ask the server for news.

import { onDrawn, refresh } from "./live-page.js";

const WITH_COMPANY = 1000;
const ALONE = 5000;
const HEARTBEAT = 15000;
const TICK = 100;

let lastBeat = Number.NEGATIVE_INFINITY;
let lastPoll = Number.NEGATIVE_INFINITY;
let commentsShown;

async function pollIfDue() {
  const now = performance.now();
  const interval = document.querySelector("#presence span") ? WITH_COMPANY : ALONE;
  if (document.hidden || now - lastPoll < interval) return;
  const isHeartbeat = now - lastBeat >= HEARTBEAT;
  lastPoll = now;
  if (isHeartbeat) lastBeat = now;
  await refresh({ isHeartbeat });
}

async function keepPolling() {
  try {
    await pollIfDue();
  } finally {
    setTimeout(keepPolling, TICK);
  }
}

onDrawn(() => {
  const { comments } = document.getElementById("presence").dataset;
  if (commentsShown && comments !== commentsShown) htmx.trigger(document.body, "live-news");
  commentsShown = comments;
});

keepPolling();
