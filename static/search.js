// Searching a list that is all in the page.

const stayShown = new WeakSet();

function filter(area) {
  const words = area.querySelector("[data-search]").value.toLowerCase().split(/\s+/);
  const isSearching = words.some(Boolean);
  // A list with this tick box shows only what is chosen, until it is searched.
  const showsAll = isSearching || (area.querySelector("[data-show-all]")?.checked ?? true);
  const items = [...area.querySelectorAll("[data-item]")];
  for (const item of items) {
    const heading = item.closest("[data-group]")?.querySelector("h2, h3")?.firstChild.textContent;
    const text = `${heading ?? ""} ${item.textContent}`.toLowerCase();
    // One that is given up stays, so that nothing else slides under the finger.
    if (item.classList.contains("held") || item.querySelector(":checked")) stayShown.add(item);
    item.hidden = !(showsAll || stayShown.has(item)) || !words.every((word) => text.includes(word));
  }
  for (const group of area.querySelectorAll("[data-group]")) {
    group.hidden = isSearching && !group.querySelector("[data-item]:not([hidden])");
  }
  const isFound = !isSearching || area.dataset.unloaded || items.some((item) => !item.hidden);
  area.querySelector("[data-nothing-found]").hidden = Boolean(isFound);
}

export function filterAll() {
  for (const search of document.querySelectorAll("[data-search]")) {
    filter(search.closest("[data-searchable]"));
  }
}

export function filterOnInput() {
  document.addEventListener("input", ({ target }) => {
    const area = target.closest("[data-searchable]");
    if (target.matches("[data-item] *")) stayShown.add(target.closest("[data-item]"));
    else if (area) filter(area);
  });
}
