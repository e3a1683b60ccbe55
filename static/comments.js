// Comments go through the queue of edits, and so are kept, sent once, or refused in words.

import * as queue from "./edit-queue.js";

const form = document.getElementById("comments-form");

function editOf(field, value, words) {
  const { url, subject } = form.querySelector("[data-url]").dataset;
  return { url, field, value, words: `${subject}: ${words}`, kind: "button", isComment: true };
}

function takeComment() {
  const box = form.elements.text;
  const edit = editOf("text", box.value, `comment “${box.value}”`);
  box.value = "";
  box.dispatchEvent(new Event("input", { bubbles: true }));
  return edit;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = event.submitter;
  queue.add(name ? editOf(name, value, `${name} a comment`) : takeComment());
});

function keepWhatIsWritten() {
  if (!form.elements.text.value.trim()) return;
  queue.keepUnsent(takeComment(), "Your access to the army changed while you were writing.");
}

document.body.addEventListener("live-closing", keepWhatIsWritten);
document.body.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Refresh")) keepWhatIsWritten();
});

const showThread = (edit) => edit.isComment && htmx.trigger(document.body, "live-news");
queue.on("applied", ({ edit }) => showThread(edit));
queue.on("left", showThread);
