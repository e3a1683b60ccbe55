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

export function tellOverruled(notice, form, field, mine, author) {
  const input = form.querySelector(`[name="${CSS.escape(field)}"]`);
  const heading = input?.type === "radio" && input.closest("fieldset, section").querySelector("legend, h2");
  const label = heading || input?.closest(".option")?.querySelector(".option-name") || input?.labels[0];
  const text = `${author} changed ${label?.textContent.trim() ?? "a field"} after you did.`;
  const button = Object.assign(document.createElement("button"), {
    className: "fix",
    name: "do",
    value: `${field}=${mine}`,
    textContent: "Take it back",
  });
  // Later, because a button that has left its form no longer submits it.
  button.addEventListener("click", () => setTimeout(() => notice.replaceChildren()));
  notice.replaceChildren(text, button);
}
