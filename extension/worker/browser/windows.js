// Browser windows, and the extension's own.

/** @param {number} windowId */
export const isMinimised = async (windowId) => (await chrome.windows.get(windowId)).state === "minimized";

/** @param {number} windowId */
export async function raise(windowId) {
  const restored = (await isMinimised(windowId)) ? { state: /** @type {const} */ ("normal") } : {};
  await chrome.windows.update(windowId, { focused: true, ...restored });
}

export const lastNormalWindow = () => chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => undefined);

/**
 * Show one of the extension's pages in a window of its own.
 * @param {{url: string, width: number, height: number}} page
 * @param {() => void} onClosed
 */
export async function openOwnWindow(page, onClosed) {
  const { id = chrome.windows.WINDOW_ID_NONE } =
    (await chrome.windows.create({ type: "popup", focused: true, ...page })) ?? {};
  const onRemoved = (/** @type {number} */ removed) => {
    if (removed === id) onClosed();
  };
  chrome.windows.onRemoved.addListener(onRemoved);
  // Where the desktop will not let a window take the focus, this flashes it in the taskbar or dock.
  chrome.windows.update(id, { drawAttention: true }).catch(() => {});
  return {
    raise: () => raise(id).catch(() => {}),
    async close() {
      chrome.windows.onRemoved.removeListener(onRemoved);
      await chrome.windows.remove(id).catch(() => {});
    },
  };
}
