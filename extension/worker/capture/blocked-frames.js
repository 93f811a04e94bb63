// Where a screenshot must be painted over.
import { ignoring } from "../errors.js";
import { Frames } from "../control/frames.js";
import { blocksAnything, isReadable } from "../control/gate.js";
import { UNREACHABLE, look } from "../control/page.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/page.js" */

/**
 * @param {Box} box
 * @param {{left: number, top: number}} by
 * @returns {Box}
 */
export const shifted = ({ left, top, right, bottom }, by) => ({
  left: left + by.left,
  top: top + by.top,
  right: right + by.left,
  bottom: bottom + by.top,
});

/**
 * The boxes of frames that are blocked, or that will not say what they show.
 * @param {Call} call
 * @param {Doc} doc
 * @returns {Promise<Box[]>}
 */
export async function blockedAreas(call, doc, frames = new Frames(call)) {
  if (!blocksAnything()) return [];
  /** @type {{node: PageNode, box: Box, scaled: boolean}[]} */
  const all = await look(call, doc, "subframes.all");
  const areas = all.map(async ({ node, box, scaled }) => {
    const inner = await frames.inside(doc, node.ref ?? 0, node.frameIndex ?? -1);
    const nested = inner?.urls.every(isReadable)
      ? await blockedAreas(call, inner, frames).catch(ignoring(...UNREACHABLE))
      : undefined;
    // Positions inside a scaled frame cannot be trusted, so all of it goes.
    return !nested || (scaled && nested.length) ? [box] : nested.map((area) => shifted(area, box));
  });
  return (await Promise.all(areas)).flat();
}
