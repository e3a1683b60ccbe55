// Reading and patching the fields of a live form. No input is ever replaced here:
// swapping one would lose its focus and the keys pressed in the meantime.

export function inputsNamed(form, name) {
  return [...form.querySelectorAll(`[name="${CSS.escape(name)}"]:not(button)`)];
}

export function isTyped(input) {
  return input.matches("textarea, input:not([type])");
}

export function valueOf(input) {
  return input.type === "checkbox" && !input.checked ? "" : input.value;
}

export function setValue(input, value) {
  if (input.type === "radio") input.checked = input.value === value;
  else if (input.type === "checkbox") input.checked = value !== "";
  else if (input.value !== value) input.value = value;
}

export function showError(input, message) {
  const field = input.closest("[data-field]");
  field.querySelector(":scope > .field-error")?.remove();
  input.removeAttribute("aria-invalid");
  input.removeAttribute("aria-describedby");
  if (!message) return;
  const note = Object.assign(document.createElement("p"), {
    id: `error-${input.name}`,
    className: "field-error",
    role: "alert",
    textContent: `${message} This change is not saved.`,
  });
  field.append(note);
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", note.id);
}

export function step(button) {
  const input = button.parentElement.querySelector("input");
  const [low, high] = [Number(input.dataset.low), Number(input.dataset.high)];
  const size = Number(button.dataset.step);
  const current = Number(input.value.replace(",", ".")) || 0;
  const snapped = (size > 0 ? Math.floor : Math.ceil)(current / Math.abs(size) + size / 1e9);
  const next = snapped * Math.abs(size) + size;
  input.value = Number(Math.min(Math.max(next, low), high).toFixed(4));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** Bring the page in line with the server, but for the fields that `isBusy`. */
export function patch(form, state, isBusy) {
  for (const [name, choices] of Object.entries(state.choices ?? {})) {
    const select = inputsNamed(form, name)[0];
    const shown = select && [...select.options].map((option) => [option.value, option.textContent]);
    if (select && JSON.stringify(shown) !== JSON.stringify(choices)) {
      select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
    }
  }
  for (const input of form.querySelectorAll("[name]:not(button)")) {
    if (Object.hasOwn(state.values, input.name) && !isBusy(input)) setValue(input, state.values[input.name]);
  }
  for (const element of form.querySelectorAll("[data-text]")) {
    if (Object.hasOwn(state.texts, element.dataset.text)) setText(element, state.texts[element.dataset.text]);
  }
  for (const line of form.querySelectorAll("[data-known=picks]")) {
    if (!state.picks.includes(line.dataset.value)) line.remove();
  }
  for (const option of form.querySelectorAll("[data-offer]")) {
    const [price, objection] = state.offers[option.dataset.offer] ?? ["–", ""];
    setText(option.querySelector("[data-price]"), price);
    setText(option.querySelector("[data-objection]"), objection);
    option.classList.toggle("held", state.held.includes(option.dataset.offer));
  }
}
