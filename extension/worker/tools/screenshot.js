import { shifted } from "../capture/blocked-frames.js";
import { develop } from "../capture/images.js";
import { withCamera } from "../capture/shutter.js";
import { ToolError } from "../errors.js";
import { PAGE_HEIGHT_PX } from "../limits.js";
import { look, openDocument, tidy } from "../control/page.js";
import { label, notice } from "../text/syntax.js";
import { resolve, snapshotFor } from "../reading/targets.js";

/** @import { Call } from "../control/call.js" */
/** @import { Strip } from "../capture/images.js" */
/** @import { Shot } from "../capture/shutter.js" */
/** @import { Doc } from "../control/page.js" */

/** Kept back from the deadline for stitching and encoding. */
const DEVELOP_MS = 15_000;

/**
 * Scroll through an element or a whole page, a shot at a time.
 * @param {Call} call
 * @param {Doc} doc
 * @param {number | undefined} id
 * @param {() => Promise<Shot>} shoot
 */
async function scan(call, doc, id, shoot) {
  const hosts = [];
  for (let { host } = doc; host; { host } = host.doc) hosts.push(host);
  /** @type {Strip[]} */
  const strips = [];
  let whole = 0;
  try {
    for (const host of hosts) await look(call, host.doc, "camera.rememberAround", host.frameId);
    for (let offset = 0; !offset || (offset < Math.min(whole, PAGE_HEIGHT_PX) - 1 && call.msLeft > DEVELOP_MS);) {
      const view = await look(call, doc, "camera.frame", { id, offset });
      let box = view?.box;
      for (const host of box ? hosts : []) {
        box = shifted(box, await look(call, host.doc, "camera.locateFrame", host.frameId));
      }
      if (!box || box.bottom - box.top < 1 || box.right - box.left < 1) break;
      strips.push({ shot: await shoot(), box });
      [whole, offset] = [view.height, view.reached];
    }
  } finally {
    await Promise.all(
      [doc, ...hosts.map((host) => host.doc)].map((each) =>
        call.orStopped(tidy(each, "camera.restore")).catch(() => {}),
      ),
    );
  }
  if (!strips.length) {
    throw new ToolError("target_covered", "The target has no area on screen. Try another, or the viewport.");
  }
  return { strips, whole };
}

/** @type {import("../control/gate.js").Tool} */
export const screenshot = {
  access: "read",
  async run(call, tab) {
    const { target, fullPage } = call.args;
    const top = await openDocument(call, tab, { pdfToo: true });
    const found = target ? await resolve(call, await snapshotFor(call, top, target), target) : undefined;
    if (found) call.noteTarget(label(found.node));
    const { strips, whole } = await withCamera(call, top, async (shoot) => {
      if (found || fullPage) return scan(call, found?.doc ?? top, found?.id, shoot);
      const shot = await shoot();
      return { strips: [{ shot, box: { left: 0, top: 0, right: shot.width, bottom: shot.height } }], whole: 0 };
    });
    const { images, scale, height } = await develop(strips);
    const size = `${Math.round(strips[0].box.right - strips[0].box.left)} × ${Math.round(height)} CSS px`;
    const lines = [
      `${size}${images.length > 1 ? `, in ${images.length} images from top to bottom` : ""}; scale ${Number(scale.toFixed(3))} image px per CSS px.`,
    ];
    if (height < whole - 2) {
      lines.push(
        notice(`only the first ${Math.round(height)} of ${Math.round(whole)} px fit. Use a target for the rest`),
      );
    }
    if (strips.some(({ shot }) => shot.blocked.length)) {
      lines.push(notice("frames that are blocked or cannot be checked are painted grey"));
    }
    return [...images, lines.join("\n")];
  },
};
