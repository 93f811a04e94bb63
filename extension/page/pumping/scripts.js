/* exported ArrivingScripts */

/** The scripts that a page has added and that have yet to arrive, as when an app loads the code of a route. */
class ArrivingScripts {
  static PATIENCE_MS = 4000;
  /** Other kinds of script are data, which Chrome does not fetch. */
  static RUNNABLE = /^(module|.*(java|ecma)script)?$/i;

  /**
   * When each is given up.
   * @type {Map<EventTarget | null, number>}
   */
  #giveUps = new Map();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const onArrived = (/** @type {Event} */ event) => this.#giveUps.delete(event.target);
    for (const type of ["load", "error"]) document.addEventListener(type, onArrived, { capture: true, signal });
  }

  /** @param {Node} node that has just been added to the page */
  note(node, patience = ArrivingScripts.PATIENCE_MS) {
    const isScript = node instanceof HTMLScriptElement && node.src && ArrivingScripts.RUNNABLE.test(node.type);
    const isModule = node instanceof HTMLLinkElement && node.rel === "modulepreload" && node.href;
    if (isScript || isModule) this.#giveUps.set(node, performance.now() + patience);
  }

  get count() {
    const isAwaited = (/** @type {[any, number]} */ [node, giveUp]) => node.isConnected && giveUp > performance.now();
    return [...this.#giveUps].filter(isAwaited).length;
  }
}
