// Word to the tab's other documents of this origin that a step's input comes next. By way of the worker it would come
// too late, since the input can undo at once what they have to tell.
/* global subframes */
/* exported neighbours */
const neighbours = (() => {
  /**
   * A window and all those inside it, but for frames in shadow roots, which it does not list.
   * @param {Window} outer
   * @returns {Window[]}
   */
  const windowsFrom = (outer) => [outer, ...subframes.windowsIn(outer).flatMap(windowsFrom)];

  /**
   * A window of another origin hides its prototype.
   * @param {Window} other
   */
  const isOfSameOrigin = (other) => Object.getPrototypeOf(other) !== null;

  /**
   * @param {string} basis names the snapshot that the documents are of. No page can guess it, and so none can listen
   * @param {Survey} survey of this document
   * @param {(at: number) => void} onInput to another document
   * @param {AbortSignal} signal ends the listening
   * @returns {(at: number) => void} tells the others of an input to this one
   */
  function join(basis, { exposed }, onInput, signal) {
    // A frame in a shadow root has no index, and only its own parent can find it.
    const unlisted = exposed.filter(({ node }) => node.frameIndex === -1);
    /**
     * @param {Window[]} listed
     * @param {number} at
     */
    function tell(listed, at) {
      const inShadows = unlisted.flatMap(({ el }) => subframes.windowOf(el) ?? []).flatMap(windowsFrom);
      const others = [...listed, ...inShadows].filter((other) => other !== window && isOfSameOrigin(other));
      for (const other of others) other.dispatchEvent(new CustomEvent(basis, { detail: at }));
    }
    /** @param {Event} event */
    function hear(event) {
      const at = /** @type {CustomEvent<number>} */ (event).detail;
      onInput(at);
      tell([], at); // only those in this document's shadow roots have yet to hear
    }
    addEventListener(basis, hear, { signal });
    return (at) => tell(windowsFrom(top ?? window), at);
  }

  return { join };
})();
