// How the popup, the options page and the welcome page speak with the worker.
import { setText } from "./dom.js";

const RECONNECT_MS = 300;

/**
 * @param {object} order
 * @param {string} errorId where to show a refusal
 * @returns {Promise<boolean>}
 */
export async function send(order, errorId = "error") {
  const refusal = await chrome.runtime.sendMessage(order);
  setText(errorId, refusal);
  return !refusal;
}

/**
 * @param {string} name of the page
 * @param {(state: UiState) => void} show
 */
export function follow(name, show) {
  const port = chrome.runtime.connect({ name });
  port.onMessage.addListener(show);
  port.onDisconnect.addListener(() => setTimeout(follow, RECONNECT_MS, name, show)); // the worker was stopped
}

/** The keys that pause, or "" if Chrome has left them unassigned, as it does where they are taken. */
export const pauseKeys = async () =>
  (await chrome.commands.getAll()).find(({ name }) => name === "pause")?.shortcut ?? "";
