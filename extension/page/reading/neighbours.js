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
  function windowsFrom(outer) {
    const inner = Array.from({ length: outer.length }, (_, index) => outer[index]);
    return [outer, ...inner.flatMap(windowsFrom)];
  }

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
    addEventListener(basis, (event) => onInput(/** @type {CustomEvent<number>} */ (event).detail), { signal });
    const frames = exposed.filter(({ node }) => node.role === "iframe");
    return (at) => {
      const inner = frames.flatMap(({ el }) => subframes.windowOf(el) ?? []);
      const others = new Set([top ?? window, ...inner].flatMap(windowsFrom));
      others.delete(window);
      for (const other of others.values().filter(isOfSameOrigin)) {
        other.dispatchEvent(new CustomEvent(basis, { detail: at }));
      }
    };
  }

  return { join };
})();
