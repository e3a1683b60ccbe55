// Shows both values of a field that two people have set, and carries out the author's choice.

import * as queue from "./edit-queue.js";

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Draw an edit's conflict at the end of `holder`, or bring the one that is there up to date. */
export function showConflict(holder, edit) {
  const key = `${edit.url} ${edit.field}`;
  let view = [...holder.children].find((child) => child.dataset.conflict === key);
  if (!view) {
    view = document.getElementById("conflict").content.firstElementChild.cloneNode(true);
    view.dataset.conflict = key;
    holder.append(view);
  }
  const { label, who, theirs, mine } = edit.conflict;
  view.dataset.edit = edit.id;
  view.setAttribute("aria-label", `Two values for ${label}`);
  setText(view.querySelector("[data-who]"), who);
  setText(view.querySelector("[data-theirs]"), theirs);
  // Its author may have typed on since the server answered.
  setText(view.querySelector("[data-mine]"), edit.kind === "typed" ? edit.value : mine);
  return view;
}

document.addEventListener("click", ({ target }) => {
  const view = target.closest("[data-conflict]");
  const edit = view && queue.edits().find(({ id }) => id === view.dataset.edit);
  if (!edit) return;
  if ("keepTheirs" in target.dataset) queue.discard(edit);
  if ("useMine" in target.dataset) queue.replaceTheirs(edit);
});
