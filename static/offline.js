// Keeps copies of the pages that /offline/ lists, for service-worker.js to open with no signal.
//
// One cache holds one user's pages, with the scripts and styles of one release. A new release
// fills a new cache, and the old one serves until that is whole.

export const LAST_WORD = "musterbook:tracker";
const INDEX = "/offline/";
const PREFIX = "musterbook:";
const AFTER_LOADING = 1000;
const AFTER_EDITING = 15000;
const TIMEOUT = 30000;

const { user } = document.getElementById("offline-script").dataset;
let timer;
let due = Number.POSITIVE_INFINITY;

async function forgetUnless(isKept) {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && !isKept(name)) await caches.delete(name);
  }
}

function forgetLastWordUnless(isKept) {
  const word = JSON.parse(localStorage.getItem(LAST_WORD));
  if (word && !isKept(word)) localStorage.removeItem(LAST_WORD);
}

async function forgetAllBut(owner) {
  await forgetUnless((name) => name.startsWith(`${PREFIX}${owner}:`));
  forgetLastWordUnless((word) => word.user === owner);
}

function fetchCopy(url) {
  return fetch(url, {
    headers: { "X-Offline-Copy": "1" },
    cache: "no-cache",
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT),
  });
}

/** Keep a static file, with the modules that it imports. */
async function keepFile(cache, url) {
  if (await cache.match(url, { ignoreVary: true })) return;
  const response = await fetchCopy(url);
  if (!response.ok) throw new Error(`${url} could not be fetched.`);
  const script = url.endsWith(".js") ? await response.clone().text() : "";
  for (const [, name] of script.matchAll(/ from "(\.\/[^"]+)";/g)) {
    await keepFile(cache, new URL(name, new URL(url, location.href)).pathname);
  }
  await cache.put(url, response);
}

async function keepPage(cache, url, html, { headers }, version) {
  for (const [, file] of html.matchAll(/ (?:src|href)="(\/static\/[^"]+)"/g)) {
    await keepFile(cache, file);
  }
  const kept = new Headers({ "X-Version": encodeURIComponent(version) });
  for (const name of ["Content-Type", "Content-Security-Policy", "X-Frame-Options"]) {
    kept.set(name, headers.get(name));
  }
  await cache.put(url, new Response(html, { headers: kept }));
}

async function dropUnlisted(versions) {
  for (const name of (await caches.keys()).filter((each) => each.startsWith(PREFIX))) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const { pathname } = new URL(request.url);
      const isWanted = pathname.startsWith("/static/") || pathname === INDEX;
      if (!isWanted && !versions.has(pathname)) await cache.delete(request);
    }
  }
  forgetLastWordUnless((word) => versions.has(word.url));
}

async function update() {
  const index = await fetchCopy(INDEX);
  if (index.type === "opaqueredirect") return forgetAllBut(""); // signed out
  const html = await index.text();
  const list = new DOMParser().parseFromString(html, "text/html").getElementById("kept");
  if (!list) return;
  await forgetAllBut(list.dataset.user);
  const links = [...list.querySelectorAll("[data-version]")];
  const versions = new Map(links.map((link) => [link.getAttribute("href"), link.dataset.version]));
  await dropUnlisted(versions);

  const name = `${PREFIX}${list.dataset.user}:${list.dataset.release}`;
  const cache = await caches.open(name);
  for (const [url, version] of versions) {
    const copy = await cache.match(url);
    if (copy?.headers.get("X-Version") === encodeURIComponent(version)) continue;
    const response = await fetchCopy(url);
    if (response.ok) await keepPage(cache, url, await response.text(), response, version);
  }
  await keepPage(cache, INDEX, html, index, "");
  await forgetUnless((other) => other === name);
}

/** One tab at a time. Whatever fails, for want of a signal or of room, is tried again later. */
function inTurn(work) {
  return navigator.locks.request(PREFIX, work).catch(() => {});
}

/** It never puts off an update that is due sooner. */
function updateIn(delay) {
  if (performance.now() + delay >= due) return;
  due = performance.now() + delay;
  clearTimeout(timer);
  timer = setTimeout(() => {
    due = Number.POSITIVE_INFINITY;
    inTurn(update);
  }, delay);
}

async function start() {
  inTurn(() => forgetAllBut(user));
  const worker = user && (await navigator.serviceWorker.register("/service-worker.js"));
  if (!worker) return;
  updateIn(AFTER_LOADING);
  document.body.addEventListener("live-saved", () => updateIn(AFTER_EDITING));
  document.addEventListener("visibilitychange", () => updateIn(0));
  addEventListener("online", () => updateIn(AFTER_LOADING));
}

// Only HTTPS and localhost have these, and a browser may still refuse.
if (navigator.serviceWorker && navigator.locks) start().catch(() => {});
