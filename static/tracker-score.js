// The score by part and turn. Its controls stand for the turn that is played, or an earlier one.

import { scores, shownValue } from "./tracker-fields.js";

const picker = document.getElementById("scoring-turn");
const table = document.getElementById("by-turn");
let turnShown;
let tableShown;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function cellOf(own) {
  const byPart = new Map();
  for (const { part, points } of own) byPart.set(part, (byPart.get(part) ?? 0) + points);
  const total = own.reduce((sum, score) => sum + score.points, 0);
  const hasParts = document.querySelectorAll("[data-of-turn]").length > 2;
  const parts = hasParts ? [...byPart].map(([part, points]) => `${part} ${points}`) : [];
  const about = element("span", { className: "about d-block" }, parts.sort().join(" · "));
  return element("td", { className: "cell" }, String(total), about);
}

function rowOf(heading, some) {
  const cells = ["1", "2"].map((side) => cellOf(some.filter((score) => score.side === side)));
  return element("tr", {}, element("th", { scope: "row" }, heading), ...cells);
}

function pointControlsAt(turn) {
  for (const holder of document.querySelectorAll("[data-of-turn]")) {
    const column = holder.closest("[data-side]");
    const part = holder.dataset.ofTurn;
    const label = `${column.querySelector("h2").textContent}: ${part} in turn ${turn}`;
    const control = holder.querySelector("[data-field]");
    Object.assign(control.dataset, {
      field: `score:${column.dataset.side}:${turn}:${part}`,
      label,
    });
    control.ariaLabel = label;
    control.querySelector("input").ariaLabel = label;
  }
}

export function showScoreByTurn() {
  const all = scores();
  const turn = shownValue("turn");
  const last = Math.max(turn, ...all.map((score) => score.turn));
  const turns = Array.from({ length: last }, (_, index) => index + 1);
  const chosen = turn === turnShown ? Math.min(picker.value, last) : turn;
  turnShown = turn;
  if (picker.length !== last)
    picker.replaceChildren(...turns.map((n) => new Option(`turn ${n}`, n)));
  picker.value = chosen;
  picker.classList.toggle("is-earlier", chosen !== turn);
  pointControlsAt(chosen);

  const shown = JSON.stringify([all, last]);
  if (shown === tableShown) return;
  tableShown = shown;
  const inTurn = (n) => all.filter((score) => score.turn === n);
  table.replaceChildren(...turns.map((n) => rowOf(`Turn ${n}`, inTurn(n))), rowOf("In all", all));
}
