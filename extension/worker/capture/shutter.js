// Capturing one tab's current pixels, within Chrome's quota.
import { ToolError } from "../errors.js";
import { DRAWN_MS } from "../limits.js";
import { Turns } from "../time.js";
import { blockedAreas } from "./blocked-frames.js";
import { isOneColour } from "./images.js";

/** @import { Lens } from "../browser/capture.js" */
/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @typedef {{png: string, shown: Box, pinched: boolean, pdf: CameraView["pdf"], blocked: Box[]}} Shot base64, and the part of the viewport that it shows */

/** Chrome allows two captures a second. */
const QUOTA_MS = 1030;
const PDF_SHOTS = { whole: 12, part: 4 };
const camera = new Turns();
/** When the last two began. */
let recent = [0, 0];

const notShowing = () =>
  new ToolError(
    "window_hidden",
    "The tab's window is minimised or covered, or the screen is locked, so it has no current pixels. Call focus_tab first.",
  );

/** @param {Call} call */
async function awaitQuota(call) {
  const wait = recent[0] + QUOTA_MS - Date.now();
  if (wait > 0) await call.sleep(wait);
}

/**
 * @param {Call} call
 * @param {Doc} doc
 * @param {Lens} lens
 * @returns {Promise<Shot>}
 */
async function shoot(call, doc, lens) {
  await awaitQuota(call);
  const blockedBefore = await blockedAreas(doc);
  const { visible, isDrawn, shown, pinched, pdf } = await doc.ask("camera.drawn", DRAWN_MS);
  if (!visible) await lens.requireInFront();
  if (!visible) throw notShowing();
  if (!isDrawn) {
    throw new ToolError("capture_failed", "The page has not drawn itself yet. Use wait_for, and try again.");
  }

  recent = [recent[1], Date.now()];
  const capture = await lens.capture();
  if (capture.kind === "notDrawn") throw notShowing();
  if (capture.kind === "overQuota") return shoot(call, doc, lens);

  // The same part of the same document must show afterwards too, or the pixels may be of something else.
  const [blockedAfter, view] = await Promise.all([blockedAreas(doc), doc.ask("camera.view", undefined)]);
  if (!view.visible || JSON.stringify(view.shown) !== JSON.stringify(shown)) {
    throw new ToolError("capture_failed", "The user switched tabs or zoomed during the capture. Try again.");
  }
  return { png: capture.data, shown, pinched, pdf, blocked: [...blockedBefore, ...blockedAfter] };
}

/**
 * Nothing tells when a PDF's viewer has drawn, so it is pictured until it keeps still.
 * @param {Call} call
 * @param {Doc} doc
 * @param {Lens} lens
 */
async function shootWhenDrawn(call, doc, lens) {
  let shot = await shoot(call, doc, lens);
  for (let tries = 0; shot.pdf !== "nowhere" && tries < PDF_SHOTS[shot.pdf]; tries++) {
    await call.sleep(QUOTA_MS / 2);
    const before = shot;
    shot = await shoot(call, doc, lens);
    if (shot.png === before.png && !(await isOneColour(shot.png))) return shot;
  }
  if (shot.pdf === "whole" && (await isOneColour(shot.png))) {
    throw new ToolError(
      "capture_failed",
      "Chrome's PDF viewer has not drawn the file. Use read_page, or focus_tab first.",
    );
  }
  return shot;
}

/**
 * Bring a tab to the front of its window for as many shots as `session` takes.
 * @template T
 * @param {Call} call
 * @param {Doc} doc
 * @param {(shoot: () => Promise<Shot>) => Promise<T>} session
 * @returns {Promise<T>}
 */
export function withCamera(call, doc, session) {
  const inTurn = camera.take(null, async () => {
    call.check();
    await awaitQuota(call); // before the user's tab is taken away
    if (await doc.tab.isMinimised()) throw notShowing();
    return doc.tab.whileShown((lens) => session(() => shootWhenDrawn(call, doc, lens)));
  });
  return call.orStopped(inTurn);
}
