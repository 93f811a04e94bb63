import { develop, heightOf, widthOf } from "../capture/images.js";
import { scan } from "../capture/scan.js";
import { withCamera } from "../capture/shutter.js";
import { describeGaps } from "../reading/gaps.js";
import { parseFields } from "../reading/parsing.js";
import { levelsToWhole } from "../reading/plain.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { resolve } from "../reading/targets.js";
import { notice } from "../text/syntax.js";
import { describeLook } from "./asking.js";

/** @import { Pictures, Strip } from "../capture/images.js" */

/**
 * @param {Strip[]} strips
 * @param {Pictures} pictures
 * @param {number} whole the subject's height
 */
function caption(strips, { images, scale, height }, whole) {
  const size = `${Math.round(widthOf(strips[0].box))} × ${Math.round(height)} CSS px`;
  const parts = images.length > 1 ? `, in ${images.length} images from top to bottom` : "";
  const lines = [`${size}${parts}; scale ${Number(scale.toFixed(3))} image px per CSS px.`];
  const { shown, pinched, pdf } = strips[0].shot;
  if (pdf === "whole") lines.push(notice("of a PDF, only the part in view is pictured. read_page gives all its text"));
  if (pinched) {
    lines.push(notice(`the user has zoomed in, on the part from ${Math.round(shown.left)}, ${Math.round(shown.top)}`));
  }
  if (height < whole - 2) {
    lines.push(
      notice(`only the first ${Math.round(height)} of ${Math.round(whole)} px fit. Use a target for the rest`),
    );
  }
  if (strips.some(({ shot }) => shot.blocked.length)) {
    lines.push(notice("frames that are blocked or cannot be checked are painted grey"));
  }
  return lines;
}

/** @type {import("../control/gate.js").TabTool} */
export const screenshot = {
  access: "read",
  describe: describeLook("take a picture of this page"),
  parse: parseFields,
  async run(call, tab) {
    const { target, fullPage, save } = call.args;
    const top = await tab.open();
    const snapshot = target && (await takeSnapshot(top, target));
    const located = snapshot && (await resolve(snapshot, target));
    if (located) call.record.noteElement(located);
    const element = located && { id: located.id, levelsUp: levelsToWhole(snapshot, located) };
    const { strips, whole } = await withCamera(call, top, async (shoot) => {
      if (located || fullPage) return scan(call, located?.doc ?? top, element, shoot);
      const shot = await shoot();
      return { strips: [{ shot, box: shot.shown }], whole: heightOf(shot.shown) };
    });
    const pictures = await develop(strips);
    const lines = caption(strips, pictures, whole);
    if (snapshot?.gaps.length && target.kind !== "ref") {
      lines.push(notice(`${describeGaps(snapshot.gaps)}, so others may match`));
    }
    return [
      ...pictures.images.map((image) => (save ? { ...image, save: crypto.randomUUID() } : image)),
      lines.join("\n"),
    ];
  },
};
