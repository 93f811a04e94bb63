// Just enough of Chrome for the worker's own modules to run under Node. Import it before them.
import "./platform.js";

class FakeEvent {
  #listeners = new Set();
  addListener = (listener) => this.#listeners.add(listener);
  removeListener = (listener) => this.#listeners.delete(listener);
  fire = (...args) => [...this.#listeners].forEach((listener) => listener(...args));
}

function storageArea() {
  const items = {};
  const onChanged = new FakeEvent();
  return {
    onChanged,
    setAccessLevel: async () => {},
    get: async () => ({ ...items }),
    remove: async (key) => delete items[key],
    async set(changes) {
      Object.assign(items, changes);
      onChanged.fire(Object.fromEntries(Object.entries(changes).map(([key, newValue]) => [key, { newValue }])));
    },
  };
}

export function fakePort(name) {
  const port = { name, sent: [], isOpen: true, onMessage: new FakeEvent(), onDisconnect: new FakeEvent() };
  port.postMessage = (message) => port.sent.push(message);
  port.disconnect = () => (port.isOpen = false);
  return port;
}

/** What a test sets: the one tab's address, how its page answers an order, and what happens when a window opens. */
export const browser = { url: "https://shop.test/", obey: () => ({ kind: "value" }), onWindow: () => {} };

async function executeScript({ func, args }) {
  const identity = { address: browser.url, loaded: ["core", "reading", "pumping", "acting"] };
  const result = func.name === "enter" ? JSON.stringify(await browser.obey(JSON.parse(args[0]))) : identity;
  return [{ documentId: "top", result }];
}

const nothing = async () => {};
globalThis.navigator ??= { userAgent: "" };
globalThis.chrome = {
  storage: { local: storageArea(), session: storageArea() },
  action: { setBadgeText: nothing, setBadgeBackgroundColor: nothing, setBadgeTextColor: nothing, setTitle: nothing },
  scripting: { executeScript, registerContentScripts: nothing, unregisterContentScripts: nothing },
  tabs: { onReplaced: new FakeEvent(), onRemoved: new FakeEvent(), get: async (id) => ({ id, url: browser.url }) },
  windows: {
    onRemoved: new FakeEvent(),
    update: nothing,
    remove: nothing,
    async create({ url }) {
      setImmediate(browser.onWindow, url);
      return { id: 1 };
    },
  },
};
