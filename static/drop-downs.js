// Choosing in the last of some drop-downs adds another. rules/admin/rows/widgets.py draws them.

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".drop-downs select:last-child") || !target.value) return;
  const next = target.cloneNode(true);
  next.removeAttribute("id");
  next.value = "";
  target.after(next);
});
