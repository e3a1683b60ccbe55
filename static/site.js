// Small comforts on any page: searching a list, copying a link, polite polling.

function filter(area) {
  const words = area.querySelector("[data-search]").value.toLowerCase().split(/\s+/);
  const onlyChosen = area.querySelector("[data-only-chosen]")?.checked;
  const items = [...area.querySelectorAll("[data-item]")];
  for (const item of items) {
    const heading = item.closest("[data-group]")?.querySelector("h2").firstChild.textContent ?? "";
    const text = `${heading} ${item.textContent}`.toLowerCase();
    const wanted = !onlyChosen || item.classList.contains("held");
    item.hidden = !wanted || !words.every((word) => text.includes(word));
  }
  for (const group of area.querySelectorAll("[data-group]")) {
    group.hidden = words.some(Boolean) && !group.querySelector("[data-item]:not([hidden])");
  }
  area.querySelector("[data-nothing-found]").hidden = items.some((item) => !item.hidden);
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-search], [data-only-chosen]")) filter(target.closest("[data-searchable]"));
});

document.addEventListener("click", async ({ target }) => {
  if ("print" in target.dataset) print();
  if (!target.dataset.copy) return;
  const input = document.getElementById(target.dataset.copy);
  input.select();
  // A club's plain-HTTP network has only the older way to copy.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else if (!document.execCommand("copy")) return;
  target.textContent = "Copied";
});

document.addEventListener("change", ({ target }) => target.closest("[data-submit-on-change]")?.submit());

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.target.matches("[data-poll]")) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const warning = document.querySelector("[data-offline]");
  if (warning) warning.hidden = detail.xhr.status > 0 && detail.xhr.status < 500;
});

// A page brought back by the Back button shows old prices, and its write ids are spent.
addEventListener("pageshow", (event) => event.persisted && location.reload());
