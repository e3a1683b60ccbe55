// Asking the server. A request that fails resolves to null, and never throws.

const TIMEOUT = 15000;

/** A Wi-Fi's sign-in page, or a proxy, can answer with any status. */
export function isOurs(headerOf) {
  return Boolean(headerOf("X-Musterbook"));
}

export async function request(url, { fields, headers } = {}) {
  // The cookie, not the page's token, which signing in from another tab outdates.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: {
        "HX-Request": "true",
        "HX-Current-URL": location.href,
        "X-CSRFToken": token,
        ...headers,
      },
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const header = (name) => response.headers.get(name);
    return { status: response.status, text: await response.text(), header, isOurs: isOurs(header) };
  } catch {
    return null;
  }
}
