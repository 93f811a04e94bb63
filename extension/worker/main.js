// The service worker's entry: who may talk to it, and about what.
import { serveApprovalPage } from "./control/approvals.js";
import { reconnect } from "./link/connection.js";
import { hearFrame } from "./control/frames.js";
import { obeyPopup, servePopup } from "./control/popup-service.js";
import { forgetRefs } from "./reading/refs.js";
import { settingsChanged, settingsLoaded } from "./control/settings.js";
import { status } from "./control/status.js";

/**
 * Code injected into a web page has the extension's id too, but not its origin.
 * @param {chrome.runtime.MessageSender} [sender]
 */
const isOwnPage = (sender) =>
  sender?.origin === location.origin && Boolean(sender.url?.startsWith(`${location.origin}/ui/`));

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  if (!isOwnPage(sender)) return respond(hearFrame(message, sender));
  obeyPopup(message).then(respond);
  return true;
});

chrome.runtime.onConnect.addListener((port) => {
  if (!isOwnPage(port.sender)) port.disconnect();
  else if (port.name === "popup") servePopup(port);
  else serveApprovalPage(port);
});

// Listening is what makes Chrome start the worker for these.
chrome.alarms.onAlarm.addListener(() => {});
chrome.runtime.onStartup.addListener(forgetRefs);

settingsChanged.addEventListener("policy", () => status.update());
settingsLoaded.then(reconnect);
