// The functions through which the worker enters a document's isolated world. Each is sent as text, so it stands alone.
/* global bmcp */

/**
 * Hand an order to the runtime. JSON both ways, since Chrome's own serialisation drops and reorders.
 * @param {string} json
 * @param {Terms} terms
 */
export async function enter(json, { expiry, createdAt }) {
  if (performance.timeOrigin !== createdAt) return "elsewhere";
  // An injection held up by a dialog or a long task runs when that ends, long after its call may have been stopped.
  if (Date.now() > expiry) return JSON.stringify({ kind: "expired" });
  /** @type {PageOrder} */
  const order = JSON.parse(json);
  // An element with this id would show as a global too, but not as an own one.
  const loaded = Object.hasOwn(globalThis, "bmcp") ? bmcp.loaded : [];
  if (!loaded.includes(order.bundle)) return JSON.stringify({ kind: "missing", loaded });
  return JSON.stringify(await bmcp.obey(order));
}

/**
 * Runs before any policy, so it reads nothing of the page's content.
 * @returns {Omit<DocumentIdentity, "id">}
 */
export function describeDocument() {
  return {
    address: location.href,
    origin,
    contentType: document.contentType,
    readyState: document.readyState,
    hidden: document.hidden,
    createdAt: performance.timeOrigin,
    entry: navigation.currentEntry?.key,
    loaded: Object.hasOwn(globalThis, "bmcp") ? bmcp.loaded : [],
  };
}

/**
 * Runs in every frame, blocked ones too, so it reads nothing of the page.
 * @param {string} token
 */
export async function announceFrame(token) {
  if (window === top) return;
  let path = "";
  for (let view = /** @type {Window} */ (window); view !== top; view = view.parent) {
    let index = view.parent.length - 1;
    while (index >= 0 && view.parent[index] !== view) index--;
    path = `/${index}${path}`;
  }
  const isInShadowRoot = path.includes("-1");
  if (isInShadowRoot && !Object.hasOwn(globalThis, "bmcpGreeted")) {
    Object.assign(globalThis, { bmcpGreeted: true });
    addEventListener("message", ({ data, source, isTrusted }) => {
      if (!isTrusted || source !== parent || typeof data !== "string") return;
      const greeting = /^\{"bmcpFrame":"([\w-]+)"\}$/.exec(data);
      if (greeting) chrome.runtime.sendMessage({ token: greeting[1], createdAt: performance.timeOrigin });
    });
  }
  await chrome.runtime.sendMessage({ token, path, createdAt: performance.timeOrigin });
}
