// Warn before leaving a form of the workbench with changes that are not saved.

const form = document.querySelector("#content-main > form");
const contents = () => {
  // The widget for choosing many keeps its choices as unselected options until it is submitted.
  const chosen = [...form.querySelectorAll(".selector-chosen option")].map(
    (option) => option.value,
  );
  const fields = [...new FormData(form)].filter(
    ([name]) => !form.querySelector(`.selector [name="${name}"]`),
  );
  return JSON.stringify([chosen, fields]);
};
let saved = null;

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(
    type,
    () => (saved ??= document.querySelector(".errornote") ? "" : contents()),
    true,
  );
}
form.addEventListener("submit", () => (saved = null));
addEventListener(
  "beforeunload",
  (event) => saved !== null && saved !== contents() && event.preventDefault(),
);
