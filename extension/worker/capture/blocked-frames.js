// Where a screenshot must be painted over.
import { UNREACHABLE, ignoring } from "../errors.js";

/** @import { Doc } from "../control/door.js" */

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
 * @param {Doc} doc
 * @returns {Promise<Box[]>}
 */
export async function blockedAreas(doc, frames = doc.tab.frames()) {
  if (!doc.tab.mayHoldBlockedFrames) return [];
  const areas = (await doc.ask("subframes.all", undefined)).map(async (frame) => {
    const inside = await frames.inside(doc, frame);
    if (inside.kind !== "document") return [frame.box];
    const nested = await blockedAreas(inside.doc, frames).catch(ignoring(...UNREACHABLE));
    // Positions inside a scaled frame cannot be trusted, so all of it goes.
    if (!nested || (frame.scaled && nested.length)) return [frame.box];
    return nested.map((area) => shifted(area, frame.box));
  });
  return (await Promise.all(areas)).flat();
}
