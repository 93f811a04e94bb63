// Carrying out the worker's orders, which come through page/entries.js.
//
// Page files are classic scripts that share the isolated world's scope, in the order of worker/control/methods.js.
// Each declares one constant, which also makes a second injection fail before it can reset any state.
/* global Refused, leases, secrets */
/* exported runtime */
const runtime = (() => {
  /** @type {Record<string, Method<any, unknown>>} */
  const methods = {};
  /** @type {(keyof Bundles)[]} */
  const loaded = [];

  /**
   * Secrets are gathered before the method, which may cut text, and after it, since it may have typed one.
   * @param {PageOrder} order
   * @returns {Promise<PageAnswer>}
   */
  async function obey({ method, argument, lease, wording }) {
    secrets.useWording(wording);
    const before = secrets.gather([document]);
    /** Those from before the order and after it. An answer may hold what showed before a key made one longer. */
    function knownSecrets() {
      const { certain, likely } = secrets.gather([document]);
      return {
        certain: [...new Set([...before.certain, ...certain])],
        likely: [...new Set([...before.likely, ...likely])],
      };
    }
    try {
      const value = await methods[method](argument, leases.of(lease));
      return { kind: "value", value, secrets: knownSecrets() };
    } catch (error) {
      return { kind: "refused", refusal: Refused.explain(error), secrets: knownSecrets() };
    }
  }

  /**
   * Offer a bundle's methods to the worker.
   * @template {keyof Bundles} B
   * @param {B} bundle
   * @param {Bundles[B]} api
   */
  function serve(bundle, api) {
    Object.assign(methods, api);
    if (!loaded.includes(bundle)) loaded.push(bundle);
  }

  globalThis.bmcp = { loaded, obey };
  return { serve };
})();
