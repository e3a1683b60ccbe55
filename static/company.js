// Editing in company: when to ask the server for news, and telling someone they were overruled.

const WITH_COMPANY = 1000;
const ALONE = 5000;
const HEARTBEAT = 15000;

/** `poll(isHeartbeat)` resolves to whether the server was asked. A heartbeat says "still here". */
export function keepPolling(poll) {
  let lastBeat = -Infinity;
  let lastPoll = -Infinity;
  const tick = async () => {
    const now = performance.now();
    const isHeartbeat = now - lastBeat >= HEARTBEAT;
    const interval = document.querySelector("#company span") ? WITH_COMPANY : ALONE;
    if (!document.hidden && now - lastPoll >= interval && (await poll(isHeartbeat))) {
      lastPoll = now;
      if (isHeartbeat) lastBeat = now;
    }
    setTimeout(tick, 100);
  };
  tick();
}

/** One notice to a field, which stays until it is answered. */
export function tellOverruled({ url, field, value, text }, takeBack) {
  const list = document.getElementById("overruled");
  const key = `${url} ${field}`;
  [...list.children].find((other) => other.dataset.key === key)?.remove();
  const notice = Object.assign(document.createElement("div"), { className: "notice", textContent: text });
  notice.dataset.key = key;
  for (const [label, action] of [["Take it back", () => takeBack({ url, field, value })], ["Leave it", () => {}]]) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "fix", textContent: label });
    button.addEventListener("click", () => {
      notice.remove();
      action();
    });
    notice.append(button);
  }
  list.append(notice);
}
