// Whatever a call changes in how a page behaves is held under that call's lease, and undone when the lease ends.
// Nobody has to remember to end one: its port closes when the call ends or the worker dies (worker/control/lease.js).
/* exported leases */
const leases = (() => {
  /** If even the port stays silent, as when the extension is removed, a lease ends this long after its deadline. */
  const OVERDUE_MS = 2000;

  /** @typedef {{port: chrome.runtime.Port, undos: (() => void)[], sleepers: (() => void)[], ended?: boolean}} OpenLease */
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
    const lease = { port: chrome.runtime.connect({ name: token }), undos: [], sleepers: [] };
    const timer = setTimeout(end, deadline - Date.now() + OVERDUE_MS);
    function end() {
      clearTimeout(timer);
      removeEventListener("pagehide", end, true);
      open.delete(token);
      lease.ended = true;
      for (const undo of lease.undos.splice(0).reverse()) undo();
    }
    lease.port.onMessage.addListener(() => lease.sleepers.shift()?.());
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
    /** @type {OpenLease | undefined} */
    let own;
    function opened() {
      own ??= open.get(token) ?? begin(token, deadline);
      return own;
    }
    /** @param {Signal | {kind: "sleep", ms: number}} message */
    function post(message) {
      if (!opened().ended) opened().port.postMessage(message);
    }
    return {
      hold: (undo) => (opened().ended ? undo() : opened().undos.push(undo)),
      signal: post,
      sleep: (ms) =>
        new Promise((resolve) => {
          opened().sleepers.push(resolve);
          post({ kind: "sleep", ms });
        }),
    };
  }

  return { of };
})();
