// The worker's end of a lease. A page that changes anything for a call opens a port to it, and undoes the change when
// that closes: at the end of the call, or when the worker dies. The page's end is page/core/leases.js.

/**
 * Those of the calls in flight, by token.
 * @type {Map<string, Lease>}
 */
const leases = new Map();

export class Lease {
  token = crypto.randomUUID();
  /** @type {Set<chrome.runtime.Port>} */
  #ports = new Set();
  #onSignal;

  /** @param {(signal: Signal, docId?: string) => void} onSignal */
  constructor(onSignal) {
    this.#onSignal = onSignal;
    leases.set(this.token, this);
  }

  /** @param {chrome.runtime.Port} port */
  admit(port) {
    this.#ports.add(port);
    port.onDisconnect.addListener(() => this.#ports.delete(port));
    port.onMessage.addListener((message) => {
      if (message.kind === "sleep") setTimeout(() => this.#wake(port), message.ms);
      else this.#onSignal(message, port.sender?.documentId);
    });
  }

  /** @param {chrome.runtime.Port} port */
  #wake(port) {
    if (this.#ports.has(port)) port.postMessage("wake");
  }

  end() {
    leases.delete(this.token);
    for (const port of this.#ports) port.disconnect();
    this.#ports.clear();
  }
}

/**
 * A page that comes too late is turned away, and so undoes its change at once.
 * @param {chrome.runtime.Port} port
 */
export function joinLease(port) {
  const lease = leases.get(port.name);
  if (lease) lease.admit(port);
  else port.disconnect();
}
