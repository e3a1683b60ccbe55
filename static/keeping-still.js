// What a morph must leave alone: a press in progress, and the place of what is under the hand.

import { isDrawn } from "./visibility.js";

const LONGEST_PRESS = 2000;
/** On a touch screen the click comes a moment after the finger lifts. */
const UNTIL_CLICK = 80;

let pressedUntil = 0;
let mouse = null;

addEventListener("pointerdown", () => {
  pressedUntil = performance.now() + LONGEST_PRESS;
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    pressedUntil = performance.now() + UNTIL_CLICK;
  });
}
addEventListener("click", () => {
  pressedUntil = 0;
});
addEventListener("pointermove", ({ pointerType, clientX, clientY }) => {
  mouse = pointerType === "mouse" ? [clientX, clientY] : null;
});

export async function pressEnded() {
  while (performance.now() < pressedUntil) await new Promise((done) => setTimeout(done, 20));
}

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function scrollsByItself(element) {
  return getComputedStyle(element).overflowY === "auto";
}

/** For a pane that cannot scroll that far. It lasts while the mouse is over it. */
function makeRoom(pane, distance) {
  const side = distance < 0 ? "--room-above" : "--room-below";
  const room = Number.parseFloat(pane.style.getPropertyValue(side)) || 0;
  pane.style.setProperty(side, `${distance < 0 ? room - distance : innerHeight + distance}px`);
  pane.addEventListener("mouseleave", () => pane.style.removeProperty(side), { once: true });
}

/** Run `change`, and then scroll so that what is pointed at, or has the focus, has not moved. */
export function keepingStill(change) {
  const anchors = new Map();
  for (const element of [document.activeElement, mouse && document.elementFromPoint(...mouse)]) {
    const pane = element?.closest("[data-pane]");
    if (pane && pane !== element && isOnScreen(element)) {
      const scroller = scrollsByItself(pane) ? pane : document.scrollingElement;
      anchors.set(scroller, { element, pane, top: element.getBoundingClientRect().top });
    }
  }
  change();
  for (const [scroller, { element, pane, top }] of anchors) {
    const moved = () => (isDrawn(element) ? element.getBoundingClientRect().top - top : 0);
    if (Math.abs(moved()) < 1) continue;
    scroller.scrollTop += moved();
    if (Math.abs(moved()) < 1 || !pane.matches(":hover")) continue;
    makeRoom(pane, moved());
    scroller.scrollTop += moved();
  }
}
