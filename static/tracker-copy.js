// A tracker that opens with no signal is as old as its kept copy. This brings it up to date.
// It does the same for a page that was drawn just before the last tap was saved.

import { catchUp } from "./live-page.js";
import { LAST_WORD } from "./offline.js";

const PARTS = ["state", "round", "log"];

const { url, user, isCopy } = document.querySelector("[data-live-page]").dataset;
const revision = () => Number(document.getElementById("state").dataset.value);

function stored() {
  try {
    const word = JSON.parse(localStorage.getItem(LAST_WORD));
    return word?.url === url && word.user === user ? word : null;
  } catch {
    return null;
  }
}

export function keepLastWord() {
  if (!isSecureContext || stored()?.revision > revision()) return;
  const parts = PARTS.map((id) => document.getElementById(id).outerHTML);
  try {
    localStorage.setItem(LAST_WORD, JSON.stringify({ url, user, revision: revision(), parts }));
  } catch {
    // Its copy then stays as it was fetched.
  }
}

export function recallLastWord() {
  const word = stored();
  if (!word || word.revision < revision()) return;
  if (word.revision === revision() && isCopy === undefined) return;
  PARTS.forEach((id, index) => {
    document.getElementById(id).outerHTML = word.parts[index];
  });
  catchUp();
}
