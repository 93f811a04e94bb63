// Events that Chrome keeps for the next frame: a dialog's `close`, and a window's `resize`.
/* global echoes, model */
/* exported frameEvents */
const frameEvents = (() => {
  /**
   * Those that are owed their event.
   * @type {Set<EventTarget | null>}
   */
  const closedDialogs = new Set();
  /** @type {string | undefined} */
  let knownSize;

  /** @param {Event} event */
  function onBeforeToggle({ isTrusted, target }) {
    if (isTrusted && document.hidden && target instanceof HTMLDialogElement && target.open) closedDialogs.add(target);
  }

  /** @param {Event} event */
  function onClose({ isTrusted, target }) {
    if (isTrusted) closedDialogs.delete(target);
  }

  /** These events do not leave a shadow root, so each one that the reader has found is listened to. */
  function watch() {
    for (const root of [window, ...model.shadowRoots()]) {
      root.addEventListener("beforetoggle", onBeforeToggle, true);
      root.addEventListener("close", onClose, true);
    }
  }

  function sendResize() {
    const size = `${innerWidth} ${innerHeight}`;
    const isResized = size !== (knownSize ?? size);
    knownSize = size;
    if (isResized) echoes.send(window, new Event("resize"));
    return isResized;
  }

  /** @returns {boolean} whether any was owed */
  function sendOwed() {
    const dialogs = [...closedDialogs];
    closedDialogs.clear();
    for (const dialog of dialogs) if (dialog) echoes.send(dialog, new Event("close"));
    return sendResize() || dialogs.length > 0;
  }

  // A tab that is shown gets them from Chrome.
  document.addEventListener("visibilitychange", () => {
    closedDialogs.clear();
    knownSize = undefined;
  });

  return { watch, sendOwed };
})();
