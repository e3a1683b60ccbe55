// The second half of a double tap is dropped, whatever has come to lie under the finger: the next
// row of a list, or a button of the next page. So this runs before that page's first paint.
{
  const KEY = "musterbook:press";
  const DOUBLE_TAP = 300;
  const FINGER_WIDTH = 16;
  const ONCE = [
    "button:not([type=button])",
    "input[type=submit]",
    "input[type=checkbox][data-saved]",
    "a[data-in-page]",
    "[data-once]",
  ].join();

  let last = null;
  try {
    last = JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    // Without storage, each page minds only its own presses.
  }

  const onClick = (event) => {
    if (!event.detail) return; // from the keyboard
    // When the finger lifted, which on a busy phone is well before this runs.
    const at = Date.now() - (performance.now() - event.timeStamp);
    const press = { x: event.clientX, y: event.clientY, at };
    const isNear = last && Math.hypot(press.x - last.x, press.y - last.y) < FINGER_WIDTH;
    if (isNear && Math.abs(press.at - last.at) < DOUBLE_TAP) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.target.closest(ONCE)) {
      last = press;
      try {
        sessionStorage.setItem(KEY, JSON.stringify(press));
      } catch {
        // As above.
      }
    }
  };
  addEventListener("click", onClick, true);
}
