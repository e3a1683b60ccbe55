// Opens a kept page when the network fails or stalls. offline.js keeps the pages.
// It holds nothing of any release, and leaves every other request to the browser.

const INDEX = "/offline/";
const MAY_BE_KEPT = /^\/(offline\/|armies\/[^/]+\/table\/|trackers\/[^/]+\/)?$/;
const PATIENCE = 5000;

/** The open pages that came from a cache, whose scripts and styles must come from it too. */
const copies = new Map();

/** Prefer the latest cache that is whole. Its index is the last thing to go in. */
async function currentCache() {
  const names = (await caches.keys()).filter((name) => name.startsWith("musterbook:"));
  for (const cacheName of names.toReversed()) {
    if (await caches.match(INDEX, { cacheName })) return cacheName;
  }
  return names.at(-1);
}

async function page({ request, resultingClientId }) {
  const { pathname, search } = new URL(request.url);
  const fresh = fetch(request);
  const settled = fresh.catch(() => null);
  const cacheName = await currentCache();
  if (!cacheName) return fresh;
  const copy = search ? null : await caches.match(pathname, { cacheName });
  const waited = new Promise((done) => copy && setTimeout(done, PATIENCE));
  const answer = await Promise.race([settled, waited]);
  if (answer && answer.status < 500) {
    if (copy && !answer.ok) await (await caches.open(cacheName)).delete(pathname);
    return answer;
  }
  const instead = copy ?? (answer ? null : await caches.match(INDEX, { cacheName }));
  if (!instead) return fresh;
  copies.set(resultingClientId, cacheName);
  return instead;
}

async function file(request, cacheName) {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

addEventListener("fetch", (event) => {
  const { request, clientId } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && MAY_BE_KEPT.test(pathname)) {
    event.respondWith(page(event));
  } else if (copies.has(clientId) && pathname.startsWith("/static/")) {
    event.respondWith(file(request, copies.get(clientId)));
  }
});

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
