// What any page may use: searching a list, copying a link, polite polling, and morphing.

import { runClocks } from "./clock.js";
import { isOurs } from "./requests.js";
import { filterOnInput } from "./search.js";

filterOnInput();
runClocks();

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

document.addEventListener("change", ({ target }) => {
  target.closest("[data-submit-on-change]")?.submit();
});

// Unlike radio buttons, these can all be unticked again.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-only-one]:checked")) return;
  for (const box of document.getElementsByName(target.name)) box.checked = box === target;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.target.matches("[data-poll]")) event.preventDefault();
});

const isOurAnswer = (xhr) => isOurs((name) => xhr.getResponseHeader(name));

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap &&= isOurAnswer(detail.xhr);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const warning = document.querySelector("[data-offline]");
  if (warning) warning.hidden = isOurAnswer(detail.xhr) && detail.xhr.status < 500;
});

// So that reloading, or coming back, asks the same question.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful || !detail.elt.matches("[data-keeps-address]")) return;
  if (isOurAnswer(detail.xhr)) history.replaceState(null, "", detail.xhr.responseURL);
});

// A morph leaves alone what the reader has opened or typed, and what scripts have added.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeRemoved: (node) => !node.dataset || !("local" in node.dataset),
  beforeAttributeUpdated(name, element) {
    if (name === "value") return !element.matches("textarea, input:not([type]), [type=search]");
    return !["open", "checked", "selected"].includes(name);
  },
});
