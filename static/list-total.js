// The running total of a list's preview.

const form = document.getElementById("formations");
/** Points have at most four decimals, so in these units every sum is exact. */
const UNITS = 10_000;

/** NaN for what the server would refuse or ask about, such as 1,240. */
function unitsOf(text) {
  if (/^[1-9]\d{0,2},\d{3}$/.test(text.trim())) return Number.NaN;
  const [, whole, decimals = ""] = text.trim().match(/^(\d{0,8})(?:[.,](\d{1,4}))?$/) ?? [];
  return Number(whole) * UNITS + Number(decimals.padEnd(4, "0"));
}

function showTotal() {
  let total = 0;
  for (const tick of form.querySelectorAll(".source input:checked")) {
    total += unitsOf(tick.closest(".source-line").querySelector(".line-points input").value);
  }
  form.querySelector("[data-total]").textContent = Number.isNaN(total) ? "?" : total / UNITS;
}

form.addEventListener("input", showTotal);
// Back refills the fields without an input event.
addEventListener("pageshow", () => setTimeout(showTotal));
