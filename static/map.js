// A host pins a territory by tapping the map. The form's numbers do the same from a keyboard.

const form = document.querySelector("[data-pin-form]");
const map = document.querySelector(".map");
const draft = map.querySelector("[data-draft]");
const { territory, across, down } = form.elements;

function showDraft() {
  map.classList.toggle("is-pinning", territory.value !== "");
  const isPlaced = territory.value && across.value && down.value;
  draft.setAttribute("visibility", isPlaced ? "visible" : "hidden");
  draft.setAttribute("x", `${Number(across.value)}%`);
  draft.setAttribute("y", `${Number(down.value)}%`);
}

const percent = (part, whole) => Math.min(Math.max((100 * part) / whole, 0), 100).toFixed(1);

territory.addEventListener("change", () => {
  const pin = map.querySelector(`[data-territory="${CSS.escape(territory.value)}"]`);
  across.value = pin ? Number.parseFloat(pin.getAttribute("x")) : "";
  down.value = pin ? Number.parseFloat(pin.getAttribute("y")) : "";
  showDraft();
});

form.addEventListener("input", showDraft);

map.addEventListener("click", ({ clientX, clientY }) => {
  if (!territory.value) return;
  const box = map.getBoundingClientRect();
  across.value = percent(clientX - box.left, box.width);
  down.value = percent(clientY - box.top, box.height);
  showDraft();
  form.requestSubmit();
});

showDraft();
