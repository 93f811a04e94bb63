// Whatever a call changes in how a page behaves is held under that call's lease, and undone when the lease ends.
// Nobody has to remember to end one: its port closes when the call ends or the worker dies (worker/control/lease.js).
/* exported leases */
const leases = (() => {
  /** If even the port stays silent, as when the extension is removed, a lease ends this long after its deadline. */
  const OVERDUE_MS = 2000;

  /** @typedef {{port: chrome.runtime.Port, undos: (() => void)[]}} OpenLease */
  /**
   * By token.
   * @type {Map<string, OpenLease>}
   */
  const open = new Map();

  /**
   * @param {string} token
   * @param {number} deadline
   */
  function begin(token, deadline) {
    /** @type {OpenLease} */
    const lease = { port: chrome.runtime.connect({ name: token }), undos: [] };
    const timer = setTimeout(end, deadline - Date.now() + OVERDUE_MS);
    function end() {
      clearTimeout(timer);
      removeEventListener("pagehide", end, true);
      open.delete(token);
      for (const undo of lease.undos.splice(0).reverse()) undo();
    }
    lease.port.onDisconnect.addListener(end);
    addEventListener("pagehide", end, true);
    open.set(token, lease);
    return lease;
  }

  /**
   * A call that changes nothing opens no port.
   * @param {{token: string, deadline: number}} terms
   * @returns {PageLease}
   */
  function of({ token, deadline }) {
    const opened = () => open.get(token) ?? begin(token, deadline);
    return {
      hold: (undo) => opened().undos.push(undo),
      signal: (signal) => opened().port.postMessage(signal),
    };
  }

  return { of };
})();
