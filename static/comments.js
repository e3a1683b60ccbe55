// Comments go through the queue of edits, and so are kept, sent once, or refused in words.

import * as queue from "./edit-queue.js";

const form = document.getElementById("comments-form");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { url, subject } = form.querySelector("[data-url]").dataset;
  const [button, box] = [event.submitter, form.elements.text];
  const edit = { url, kind: "button", isComment: true };
  if (button.name) {
    const words = `${subject}: ${button.name} a comment`;
    return queue.add({ ...edit, field: button.name, value: button.value, words });
  }
  queue.add({
    ...edit,
    field: "text",
    value: box.value,
    words: `${subject}: comment “${box.value}”`,
  });
  box.value = "";
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

const showThread = (edit) => edit.isComment && htmx.trigger(document.body, "live-news");
queue.on("applied", ({ edit }) => showThread(edit));
queue.on("left", showThread);
