// A form that saves as it is filled in. rules/live_forms.py is the other half.

import { EditQueue } from "./edit-queue.js";
import { keepPolling, tellOverruled } from "./company.js";
import { inputsNamed, isTyped, patch, setValue, showError, step, valueOf } from "./live-fields.js";

const TYPING_PAUSE = 250;
const STILL_TYPING = 3000;
const TROUBLES = {
  network: "No connection. Your changes are kept here, and will be saved when it is back.",
  server: "The server could not save. Your changes are kept here, and we keep trying.",
  login: "You are signed out. Your changes are kept here, and will be saved once you sign in.",
  access: "This is deleted, or not yours to edit. Your changes are kept here, unsaved.",
};

const form = document.querySelector("form[data-live]");
const status = document.getElementById("save-status");
const trouble = document.getElementById("trouble");
const notice = document.getElementById("notice");
const here = location.pathname;
const queue = new EditQueue(form.dataset.live, send, showStatus);
let whenSaved = null;
let leaving = false;
let warnedOfRefusal = false;
let isRemoved = false;
let state = null;
let typedAt = -Infinity;
const valuesAtFocus = new WeakMap();

/** Ask htmx for a request. It swaps the answer's out-of-band parts if `isWanted()`. */
function request(method, url, values, isWanted) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
  const headers = { "X-CSRFToken": token ?? "" };
  for (const { dataset } of form.querySelectorAll("[data-known]")) {
    const name = `X-Known-${dataset.known}`;
    headers[name] = `${headers[name] ?? ""} ${dataset.value}`.trim();
  }
  // Outside the form, so that htmx sends only these values.
  const source = document.body.appendChild(document.createElement("span"));
  source.addEventListener("htmx:beforeSwap", (event) => (event.detail.shouldSwap &&= isWanted()));
  return new Promise((resolve) => {
    source.addEventListener("htmx:afterRequest", (event) => resolve(event.detail.xhr));
    htmx.ajax(method, url, { source, target: source, swap: "none", values, headers }).catch(() => {});
  }).finally(() => source.remove());
}

async function send(edit) {
  const focused = document.activeElement;
  const values = { field: edit.field, value: edit.value, write_id: edit.id };
  const answer = await request("POST", edit.url, values, () => edit.url === here);
  if (answer.status === 0) return "network";
  if (answer.status === 401) return "login";
  if (answer.status === 403 || answer.status === 404) return "access";
  if (answer.status === 409) return removed(answer);
  if (answer.status >= 500 || answer.status === 429) return "server";

  queue.acknowledge(edit);
  if (answer.status >= 400) {
    refuse(edit, answer.status === 422 ? JSON.parse(answer.responseText).message : "That is too long.");
  } else if (edit.url !== here) {
    // It was made on another page of this army, and this page was drawn without it.
    whenSaved ??= () => location.reload();
  } else if (answer.status === 204) {
    whenSaved = () => location.assign(answer.getResponseHeader("Location"));
  } else {
    show(answer, edit, focused);
  }
  return null;
}

function pending() {
  return queue.edits.filter((edit) => edit.url === here && !edit.isButton && !edit.isRetraction);
}

function showPending() {
  for (const edit of pending()) inputsNamed(form, edit.field).forEach((input) => setValue(input, edit.value));
}

function patchIdleFields() {
  const waiting = new Set(pending().map((edit) => edit.field));
  patch(form, state, (input) => {
    // The server trims text, so a field with the cursor in it takes only a real difference.
    const isTyping = performance.now() - typedAt < STILL_TYPING || input.value.trim() === state.values[input.name];
    const inHand = input.hasAttribute("aria-invalid") || (input === document.activeElement && isTyping);
    return (isTyped(input) && inHand) || waiting.has(input.name) || isUnfinished(input);
  });
  showPending();
}

function takeIn(answer) {
  const page = new DOMParser().parseFromString(answer.responseText, "text/html");
  const read = (id) => JSON.parse(page.getElementById(id)?.textContent ?? "[]");
  state = read("live-state");
  const [focused, shown] = [document.activeElement, document.activeElement.value];
  patchIdleFields();
  if (focused.value !== shown) valuesAtFocus.set(focused, focused.value);
  for (const lost of read("live-overruled")) tellOverruled(lost, (edit) => queue.add({ ...edit, isButton: true }));
  htmx.trigger(document.body, "live-saved");
}

function removed(answer) {
  TROUBLES.removed = `${JSON.parse(answer.responseText).message} Anything unsaved is kept here.`;
  return "removed";
}

/** Ask what others have done. It gives way to this page's own edits, whose answers say as much. */
async function poll(isHeartbeat) {
  if (queue.edits.length) return false;
  const sent = queue.added;
  const isFresh = () => queue.added === sent;
  const pulse = () => document.getElementById("company").dataset.value;
  const knownPulse = pulse();
  const answer = await request("GET", here, isHeartbeat ? { heartbeat: 1 } : {}, isFresh);
  if (!isFresh() || answer.status === 0) return false;
  // The army's own address shows what is left to see: its read-only page, or nothing.
  if (answer.status === 403 || answer.status === 404) location.assign(`/armies/${form.dataset.live}/`);
  const wasRemoved = isRemoved;
  isRemoved = answer.status === 409 && Boolean(removed(answer));
  if (answer.status === 200) takeIn(answer);
  if (pulse() !== knownPulse) htmx.trigger(document.body, "live-news");
  if (isRemoved !== wasRemoved) showStatus();
  return true;
}

async function restore(button) {
  await request("POST", button.dataset.url, { field: "unit:restore", value: button.value }, () => false);
  isRemoved = false;
  queue.flush();
  showStatus();
}

function show(answer, edit, focused) {
  const waiting = new Set(pending().map((other) => other.field));
  // A fix button may set the very field that holds a refused value.
  if (!waiting.has(edit.field) && !edit.isRetraction) {
    inputsNamed(form, edit.field).forEach((input) => showError(input, ""));
  }
  // A refused value is forgotten with its field, as when its option is unticked.
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    if (!input.offsetParent && !input.closest("[hidden]")) showError(input, "");
  }
  takeIn(answer);
  if (!edit.isButton || (document.activeElement !== document.body && edit.field !== "add")) return;
  // The pressed button was swapped out: keep the keyboard nearby.
  const successor =
    edit.field === "add"
      ? form.querySelector(`[data-lines="${edit.value}"] > :last-child .btn`)
      : form.querySelector(`button[value="${CSS.escape(focused.value ?? "")}"]:enabled`);
  if (edit.field === "add") successor?.scrollIntoView({ block: "nearest" });
  else (successor ?? notice.querySelector("button") ?? form.querySelector(".panel-body")).focus({ preventScroll: true });
}

function refuse(edit, message) {
  const [input] = edit.isButton || edit.url !== here ? [] : inputsNamed(form, edit.field);
  if (!input) notice.replaceChildren(`Not saved. ${message}`);
  else if (!pending().some((other) => other.field === edit.field)) {
    showError(input, message);
    warnedOfRefusal = false;
    // On the way to a refused 25, a 2 may have been saved. Nobody meant that one.
    if (edit.before !== undefined && "low" in input.dataset) {
      queue.add({ url: here, field: edit.field, value: edit.before, isRetraction: true });
    }
  }
}

function showStatus() {
  const busy = queue.edits.length > 0;
  const problem = (busy && queue.trouble) || (isRemoved && "removed");
  const stage = problem ? "failed" : busy ? "saving" : form.querySelector(".field-error") ? "refused" : "saved";
  form.dataset.state = stage;
  form.dataset.trouble = problem || "";
  status.textContent = { failed: "Not saved yet", saving: "Saving…", refused: "One field is not saved", saved: "Saved" }[stage];
  trouble.hidden = !problem;
  if (problem) {
    trouble.querySelector("[data-trouble-text]").textContent = TROUBLES[problem];
    trouble.querySelector("[data-trouble-sign-in]").hidden = !["login", "access"].includes(problem);
    trouble.querySelector("[data-trouble-discard]").hidden = !["server", "access", "removed"].includes(problem);
    trouble.querySelector("[data-trouble-restore]").hidden = problem !== "removed";
    whenSaved = null;
  } else if (!busy && whenSaved) {
    const next = whenSaved;
    whenSaved = null;
    next();
  }
}

function edited(input, delay) {
  queue.add({ url: here, field: input.name, value: valueOf(input), before: valuesAtFocus.get(input) }, delay);
}

/** A number that is still being typed, and that would only be refused. */
function isUnfinished(input) {
  return "low" in input.dataset && /^[-+]?$/.test(input.value.trim());
}

form.addEventListener("input", ({ target }) => {
  typedAt = performance.now();
  if (target.name && !isUnfinished(target)) edited(target, isTyped(target) ? TYPING_PAUSE : 0);
});

form.addEventListener("focusin", ({ target }) => {
  typedAt = -Infinity;
  if (!target.hasAttribute("aria-invalid")) valuesAtFocus.set(target, target.value);
});

// A field that was in hand when someone else changed it catches up once it is let go.
form.addEventListener("focusout", () => setTimeout(() => state && !queue.edits.length && patchIdleFields()));

form.addEventListener("change", ({ target }) => {
  if (target.name && isUnfinished(target)) edited(target, 0);
  else if (!queue.trouble) queue.flush();
});

form.addEventListener("click", ({ target }) => {
  if (target.dataset.step) step(target);
  else if (target.closest(".problems a")) form.querySelector(".panel-toggle").open = false;
  else if ("troubleRestore" in target.dataset) restore(target);
  else if ("troubleSignIn" in target.dataset) leaving = true;
  else if ("troubleDiscard" in target.dataset) {
    queue.discard();
    location.reload();
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name !== "do") return queue.flush();
  const [, field, value] = event.submitter.value.match(/^([^=]*)=(.*)$/s);
  const isDoubleTap = !/:(up|down)$/.test(field) && queue.edits.some((e) => e.field === field && e.value === value);
  if (!isDoubleTap) queue.add({ url: here, field, value, isButton: true });
});

// Leaving waits for the last edit, so that the next page is drawn with it.
// A refused field stops it once, so that it is not left behind unseen.
function afterSaving(event, action) {
  const isRefused = () => !warnedOfRefusal && form.querySelector(".field-error");
  if (queue.trouble || !(queue.edits.length || isRefused())) return;
  event.preventDefault();
  whenSaved = () => {
    const error = isRefused();
    warnedOfRefusal = true;
    if (error) error.scrollIntoView({ block: "center" });
    else action();
  };
  queue.flush();
  showStatus();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (link && !event.ctrlKey && !event.metaKey) afterSaving(event, () => location.assign(link.href));
});

document.addEventListener("submit", (event) => {
  if (event.target !== form) afterSaving(event, () => event.target.submit());
});

addEventListener("beforeunload", (event) => queue.edits.length && !leaving && event.preventDefault());
addEventListener("online", () => queue.flush());
document.addEventListener("visibilitychange", () => queue.flush());

showPending();
queue.flush();
if (document.getElementById("company")) keepPolling(poll);
