// The extension as Chrome sees it: who speaks to its worker, what wakes it, and its toolbar icon.

export const version = () => chrome.runtime.getManifest().version;

/**
 * Code injected into a web page has the extension's id too, but not its origin.
 * @param {chrome.runtime.MessageSender} [sender]
 */
const isOwnPage = (sender) =>
  sender?.origin === location.origin && Boolean(sender.url?.startsWith(`${location.origin}/ui/`));

/**
 * @typedef {object} Listeners
 * @property {(order: any) => Promise<unknown>} ownPageMessage
 * @property {(port: chrome.runtime.Port) => void} ownPagePort
 * @property {(message: any, sender: chrome.runtime.MessageSender) => void} webPageMessage
 * @property {(port: chrome.runtime.Port) => void} webPagePort
 * @property {() => void} browserStarted
 * @property {() => void} shortcutPressed
 * @property {() => void} permissionsChanged
 */

/** @type {Promise<chrome.tabs.Tab | undefined> | undefined} */
let welcome;

/** For a browser that bmcp has started and paired by itself. */
export async function closeWelcome() {
  welcome ??= Promise.resolve(undefined);
  const id = (await welcome)?.id;
  if (id !== undefined) await chrome.tabs.remove(id).catch(() => {});
}

/** @param {Listeners} listeners */
export function listen(listeners) {
  chrome.runtime.onMessage.addListener((message, sender, respond) => {
    if (isOwnPage(sender)) {
      listeners.ownPageMessage(message).then(respond);
      return true;
    }
    listeners.webPageMessage(message, sender);
    respond();
    return false;
  });
  chrome.runtime.onConnect.addListener((port) => {
    if (isOwnPage(port.sender)) listeners.ownPagePort(port);
    else listeners.webPagePort(port);
  });
  chrome.runtime.onStartup.addListener(listeners.browserStarted);
  chrome.commands.onCommand.addListener(listeners.shortcutPressed);
  chrome.permissions.onAdded.addListener(listeners.permissionsChanged);
  chrome.permissions.onRemoved.addListener(listeners.permissionsChanged);
  chrome.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === "install") welcome ??= chrome.tabs.create({ url: "ui/welcome.html" }).catch(() => undefined);
  });
  // Listening is what makes Chrome start the worker for an alarm.
  chrome.alarms.onAlarm.addListener(() => {});
}

/**
 * Have Chrome start the worker again if it stops it.
 * @param {boolean} wanted
 */
export function keepWaking(wanted) {
  // Chrome makes it 30 s for a packed extension.
  if (wanted) chrome.alarms.create("wake", { periodInMinutes: 2 / 60 });
  else chrome.alarms.clear("wake");
}

/** @param {{text: string, color: string, title: string}} badge */
export function showBadge({ text, color, title }) {
  chrome.action.setBadgeText({ text });
  chrome.action.setBadgeBackgroundColor({ color });
  chrome.action.setBadgeTextColor({ color: "#ffffff" });
  chrome.action.setTitle({ title: `bmcp: ${title}` });
}
