// The extension's storage. `local` outlasts the browser, and `session` only the worker.
export const { local, session } = chrome.storage;
