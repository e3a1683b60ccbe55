// Edits wait here until the server has acknowledged them. They go one at a time and in
// order, each under an id of its own, so that a retry is never applied twice. The queue
// lives in sessionStorage, and so outlasts a reload or a trip to the sign-in page.

const RETRY_DELAYS = [500, 1000, 2000, 4000, 8000];

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class EditQueue {
  #key;
  #send;
  #onChange;
  #timer;
  #sending = false;
  #failures = 0;
  edits = [];
  /** Counts every edit ever added, so that an answer from before one can be told apart. */
  added = 0;

  /** `send(edit)` resolves to null once the edit is dealt with, or to why it must wait. */
  constructor(key, send, onChange) {
    this.#key = `musterbook:edits:${key}`;
    this.#send = send;
    this.#onChange = onChange;
    this.trouble = null;
    try {
      this.edits = JSON.parse(sessionStorage.getItem(this.#key)) ?? [];
    } catch {
      // Storage is switched off. The queue still works, for as long as the page does.
    }
  }

  add(edit, delay = 0) {
    const last = this.edits.at(-1);
    const supersedes = last && !last.tried && !edit.isButton && !last.isButton;
    if (supersedes && last.url === edit.url && last.field === edit.field) this.edits.pop();
    this.added += 1;
    this.edits.push({ ...edit, id: newId() });
    this.#changed();
    if (!this.trouble) this.flush(this.edits.length > 1 ? 0 : delay);
  }

  flush(delay = 0) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#sendNext(), delay);
  }

  /** Called by `send` before it shows an answer, so that the edit no longer counts as pending. */
  acknowledge(edit) {
    this.edits = this.edits.filter((other) => other !== edit);
  }

  discard() {
    this.edits = [];
    this.#changed();
  }

  async #sendNext() {
    const edit = this.edits[0];
    if (this.#sending || !edit) return;
    this.#sending = edit.tried = true;
    this.#changed();
    this.trouble = await this.#send(edit);
    this.#sending = false;
    this.#failures = this.trouble ? this.#failures + 1 : 0;
    this.#changed();
    this.flush(this.trouble ? RETRY_DELAYS[Math.min(this.#failures, RETRY_DELAYS.length) - 1] : 0);
  }

  #changed() {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this.edits));
    } catch {
      // As above.
    }
    this.#onChange();
  }
}
