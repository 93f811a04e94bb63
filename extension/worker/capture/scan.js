// Picturing more than the viewport: scrolling through an element or a whole page, a shot at a time.
import { ToolError } from "../errors.js";
import { PAGE_HEIGHT_PX } from "../limits.js";
import { shifted } from "./blocked-frames.js";
import { heightOf, widthOf } from "./images.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { Strip } from "./images.js" */
/** @import { Shot } from "./shutter.js" */
/** @typedef {NonNullable<Doc["host"]>} Host */

/** Kept back from the deadline for stitching and encoding. */
const DEVELOP_MS = 15_000;

/**
 * A box of a frame's, in the top viewport.
 * @param {Box} box
 * @param {Host[]} hosts innermost first
 */
async function throughFrames(box, hosts) {
  for (const { doc, frameId } of hosts) {
    const frame = await doc.ask("camera.locateFrame", frameId);
    if (!frame) return undefined;
    box = shifted(box, frame);
  }
  return box;
}

/**
 * @param {Call} call
 * @param {Doc} doc
 * @param {Ancestor | undefined} element or none for the page
 * @param {() => Promise<Shot>} shoot
 */
export async function scan(call, doc, element, shoot) {
  if ((await doc.top.ask("camera.view", undefined)).pinched) {
    throw new ToolError("capture_failed", "The user has pinch-zoomed the page, so only the viewport can be pictured.");
  }
  const hosts = [];
  for (let { host } = doc; host; { host } = host.doc) hosts.push(host);
  for (const host of hosts) await host.doc.ask("camera.rememberAround", host.frameId);
  const docs = [doc, ...hosts.map((host) => host.doc)];
  const frames = docs.filter((each) => each.host).reverse();

  /** @type {Strip[]} */
  const strips = [];
  let whole = 0;
  let offset = 0;
  do {
    const framing = await doc.ask("camera.frame", { element, offset });
    const box = framing && (await throughFrames(framing.box, hosts));
    if (!box || heightOf(box) < 1 || widthOf(box) < 1) break;
    // A frame of another site draws in a process of its own, and not at all while it is out of view.
    for (const frame of frames) await frame.ask("camera.drawn", undefined);
    strips.push({ shot: await shoot(), box });
    whole = framing.height;
    offset = framing.reached;
  } while (offset < Math.min(whole, PAGE_HEIGHT_PX) - 1 && call.msLeft > DEVELOP_MS);

  // The lease would put the page back too, but only after the next shot may have been taken.
  await Promise.all(docs.map((each) => each.ask("camera.restore", undefined)));
  if (!strips.length) {
    throw new ToolError("target_covered", "The target has no area on screen. Try another, or the viewport.");
  }
  return { strips, whole };
}
