// The public page, which nobody touches while it is on a club's screen.

const PAGE_SHOWN = 10000;

/** Scroll on by a page, or back to the top, unless only a footnote is out of sight. */
function turnPages() {
  for (const section of document.querySelectorAll("[data-turns-pages]:not(:focus-within)")) {
    const rows = section.querySelector(".games, .standings");
    const isMore =
      rows?.getBoundingClientRect().bottom > section.getBoundingClientRect().bottom + 4;
    const top = isMore ? section.scrollTop + section.clientHeight * 0.8 : 0;
    section.scrollTo({ top, behavior: "smooth" });
  }
}

/** The trackers' scores come with the page's polls, apart from the rest. */
function showScores() {
  const isOn = "hasLiveScores" in document.getElementById("season").dataset;
  const scores = isOn ? JSON.parse(document.getElementById("live-scores").dataset.scores) : {};
  for (const game of document.querySelectorAll("[data-pairing]")) {
    const [turn, ...points] = scores[game.dataset.pairing] ?? [];
    const places = game.querySelectorAll(".live-score");
    places.forEach((place, index) => {
      place.textContent = points[index] ?? "";
    });
    game.querySelector(".table-number").dataset.turn = turn && places.length ? `turn ${turn}` : "";
  }
}

document.addEventListener("htmx:afterRequest", showScores);
showScores();
setInterval(turnPages, PAGE_SHOWN);
