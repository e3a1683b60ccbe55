// Where someone is on a live page: what they have opened, searched for and begun to write.
// It is kept for each address, so that Back and a reload return to it.

const root = document.querySelector("[data-live-page]");
const wide = matchMedia("(width >= 48em)");
const recalledFor = new WeakMap();

function keyOf(element) {
  return `musterbook:place:${element.closest("[data-url]").dataset.url}`;
}

function propertyOf(element) {
  if (element.matches("details")) return "open";
  return element.type === "checkbox" ? "checked" : "value";
}

function read(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function write(key, place) {
  try {
    sessionStorage.setItem(key, JSON.stringify(place));
  } catch {
    // Without storage the page merely starts afresh.
  }
}

function remember({ target }) {
  if (!target.matches("[data-remember]")) return;
  const key = keyOf(target);
  write(key, { ...read(key), [target.id]: target[propertyOf(target)] });
}

export function recallPlace() {
  for (const element of root.querySelectorAll("[data-remember]")) {
    const key = keyOf(element);
    const before = recalledFor.get(element);
    if (before === key) continue;
    recalledFor.set(element, key);
    const property = propertyOf(element);
    const value = read(key)[element.id];
    if (value !== undefined) element[property] = value;
    else if ("openIfWide" in element.dataset) element.open = wide.matches;
    else if (before) element[property] = property === "value" ? "" : false;
  }
}

/** A unit that is opened anew shows its whole design. */
export function forgetPlace(url) {
  write(`musterbook:place:${url}`, {});
}

/** Open and show what a problem points at: `#at-armor` in an editor, `#army-cap` in the army. */
export function reveal(hash) {
  const name = hash.replace(/^#(at-|army-)?/, "");
  if (!name) return;
  const places = [...root.querySelectorAll(`[data-place="${CSS.escape(name)}"]`)];
  const inEditor = !root.matches(".workspace:not(.unit-open)");
  const place = places.find((each) => Boolean(each.closest("#editor")) === inEditor) ?? places[0];
  if (!place) return;
  const section = place.closest("details");
  if (section) section.open = true;
  place.scrollIntoView({ block: place === section ? "start" : "center" });
  place.querySelector("summary, input, select, button")?.focus({ preventScroll: true });
}

root.addEventListener("toggle", remember, true);
root.addEventListener("input", remember);
