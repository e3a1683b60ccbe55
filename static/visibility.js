// Whether an element is drawn. The built-in checkVisibility() is missing before Safari 17.4.

export function isDrawn(element) {
  const isFoldedAway = element.closest("details:not([open]) > :not(summary)");
  return !isFoldedAway && element.getClientRects().length > 0;
}
