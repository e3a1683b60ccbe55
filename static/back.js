// Back draws a page anew, since no browser may store one that is private or has a used form.
// Firefox then forgets what was typed, so this keeps it, for the last few pages of this tab.
{
  const KEY = "musterbook:typed";
  const READER = "musterbook:reader";
  const PAGES_KEPT = 10;
  const NEVER_KEPT = ["hidden", "password", "file", "submit", "button", "select-multiple"];
  // These save as they are filled in, and places.js remembers the rest of a live page.
  const SAVES_ITSELF = "[data-live-page], [data-submit-on-change]";
  const isAnswerToAForm = document.currentScript.dataset.method === "POST";

  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const typedValue = (field) => (isTick(field) ? field.checked : field.value);

  const drawnValue = (field) => {
    if (isTick(field)) return field.defaultChecked;
    if (!field.options) return field.defaultValue;
    const option = [...field.options].find((each) => each.defaultSelected) ?? field.options[0];
    return option?.value ?? "";
  };

  /** Map each field of the page's forms from a name that the next drawing will give it too. */
  const fieldsByName = () => {
    const fields = new Map();
    const counts = new Map();
    for (const field of document.querySelectorAll("input[name], select[name], textarea[name]")) {
      if (field.form?.getAttribute("method") !== "post") continue;
      if (NEVER_KEPT.includes(field.type) || field.closest(SAVES_ITSELF)) continue;
      const choice = isTick(field) ? field.value : "";
      const name = [field.form.getAttribute("action"), field.name, choice].join(" ");
      counts.set(name, (counts.get(name) ?? 0) + 1);
      fields.set(`${name} ${counts.get(name)}`, field);
    }
    return fields;
  };

  // Giving an answer's history entry an id would make the browser forget the form behind it.
  const pageId = () => (isAnswerToAForm ? location.href : history.state?.[KEY]);

  /** Several previews share one address. One that the browser kept still has its own token. */
  const drawingId = () =>
    isAnswerToAForm ? document.querySelector("[name=csrfmiddlewaretoken]")?.value : pageId();

  /** The ids of whoever is signed in: their own, and those that they had as a guest. */
  const readerIds = () => document.getElementById("unsaved")?.dataset.authors.split(" ") ?? [];

  const isReaders = (author) => !author || readerIds().includes(author);

  /** What someone else typed in this tab is dropped, so that it ends with their signing out. */
  const keptPages = () => {
    try {
      const pages = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
      return pages.filter(({ author }) => isReaders(author));
    } catch {
      return [];
    }
  };

  const keep = (pages) => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(pages.slice(-PAGES_KEPT)));
    } catch {
      // Without storage, Back shows what the browser itself has kept.
    }
  };

  const keepTyped = () => {
    if (!pageId()) return;
    const edits = [...fieldsByName()]
      .map(([name, field]) => ({ name, drawn: drawnValue(field), typed: typedValue(field) }))
      .filter(({ drawn, typed }) => typed !== drawn);
    const pages = keptPages().filter(({ drawing }) => drawing !== drawingId());
    keep([...pages, { id: pageId(), drawing: drawingId(), author: readerIds()[0], edits }]);
  };

  const restoreTyped = () => {
    const [arrival] = performance.getEntriesByType("navigation");
    const pages = keptPages().filter(({ id }) => id === pageId());
    const page = pages.find(({ drawing }) => drawing === drawingId()) ?? pages.at(-1);
    if (!page || arrival?.type === "navigate") return;
    const fields = fieldsByName();
    for (const { name, drawn, typed } of page.edits) {
      const field = fields.get(name);
      // Never over a value that has been saved or typed since.
      if (!field || drawnValue(field) !== drawn || typedValue(field) !== drawn) continue;
      field[isTick(field) ? "checked" : "value"] = typed;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  };

  /** A preview is the one page that Back may show as it was: see config/web/caching.py. */
  const isForSomeoneElse = (persisted) => {
    const reader = readerIds().join(" ");
    const [arrival] = performance.getEntriesByType("navigation");
    const wasKept = isAnswerToAForm && (persisted || arrival?.type === "back_forward");
    try {
      if (wasKept) return localStorage.getItem(READER) !== reader;
      localStorage.setItem(READER, reader);
    } catch {
      // Without storage there is no telling.
    }
    return false;
  };

  const nameHistoryEntry = () => {
    const names = { [KEY]: String(Math.random()), [READER]: readerIds()[0] };
    history.replaceState({ ...history.state, ...names }, "");
  };

  /** Chromium refills a form by itself, whoever has signed in since. */
  const startAfresh = () => {
    for (const form of document.forms) HTMLFormElement.prototype.reset.call(form);
    nameHistoryEntry();
  };

  addEventListener("DOMContentLoaded", () => {
    keep(keptPages());
    if (!pageId() && fieldsByName().size) nameHistoryEntry();
  });
  addEventListener("pagehide", keepTyped);
  addEventListener("pageshow", ({ persisted }) => {
    // A page that the browser kept whole shows old prices, perhaps to someone who has signed out.
    if (persisted && !isAnswerToAForm) location.reload();
    else if (isForSomeoneElse(persisted)) location.replace(location.pathname + location.search);
    else if (isReaders(history.state?.[READER])) restoreTyped();
    else startAfresh();
  });
}
