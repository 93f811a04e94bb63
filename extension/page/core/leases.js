// Whatever a call changes in how a page behaves is held under that call's lease, and undone when the lease ends.
// Nobody has to remember to end one: its port closes when the call ends or the worker dies (worker/control/lease.js).
/* exported leases */
const leases = (() => {
  /** If even the port stays silent, as when the extension is removed, a lease ends this long after its deadline. */
  const OVERDUE_MS = 2000;

  /** @typedef {{port: chrome.runtime.Port, undos: Undo[], sleepers: (() => void)[], ended?: boolean}} OpenLease */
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
    const onPageHide = () => end({ isPageHidden: true });
    function end({ isPageHidden = false } = {}) {
      clearTimeout(timer);
      removeEventListener("pagehide", onPageHide, true);
      open.delete(token);
      // A page that is being hidden can still signal as it undoes.
      lease.ended ||= !isPageHidden;
      // A DisposableStack runs the undos last first, and goes on past one that throws.
      const stack = new DisposableStack();
      stack.defer(() => {
        lease.ended = true;
      });
      for (const undo of lease.undos.splice(0)) stack.defer(() => undo({ isPageHidden }));
      stack.dispose();
    }
    lease.port.onMessage.addListener(() => lease.sleepers.shift()?.());
    lease.port.onDisconnect.addListener(() => end());
    addEventListener("pagehide", onPageHide, true);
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
      hold: (undo) => (opened().ended ? undo({}) : opened().undos.push(undo)),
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
