// From captures to images that every client accepts.
import { IMAGE_CHARS, IMAGE_SIDE_PX } from "../limits.js";

/** @import { Shot } from "./shutter.js" */
/** @typedef {{shot: Shot, box: Box}} Strip the part of a shot that is wanted; strips stack from top to bottom */
/** @typedef {{images: {data: string, mime: string}[], scale: number, height: number}} Pictures image px per CSS px, and the CSS px shown */

/** Tried in order until all fits: a share of the CSS size (null for the screen's own pixels), and JPEG quality (null for PNG). */
const ATTEMPTS = /** @type {const} */ ([
  [null, null],
  [1, null],
  [1, 0.7],
  [1, 0.4],
  [0.75, 0.4],
  [0.6, 0.3],
]);

/** @param {Box} box */
const heightOf = (box) => box.bottom - box.top;

/** @param {string} png base64 */
function sizeOf(png) {
  const view = new DataView(Uint8Array.fromBase64(png.slice(0, 32)).buffer);
  return { width: view.getUint32(16), height: view.getUint32(20) };
}

/**
 * The strips on canvases of at most the allowed height.
 * @param {Strip[]} strips
 * @param {number} scale
 */
async function paint(strips, scale) {
  const width = Math.max(1, Math.round((strips[0].box.right - strips[0].box.left) * scale));
  const height = Math.max(1, Math.round(strips.reduce((sum, { box }) => sum + heightOf(box), 0) * scale));
  const canvases = [];
  for (let top = 0; top < height; top += IMAGE_SIDE_PX) {
    canvases.push(new OffscreenCanvas(width, Math.min(IMAGE_SIDE_PX, height - top)));
  }
  let y = 0;
  for (const { shot, box } of strips) {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(shot.png)]));
    const [top, bottom] = [Math.round(y * scale), Math.round((y += heightOf(box)) * scale)];
    for (const [index, canvas] of canvases.entries()) {
      const offset = index * IMAGE_SIDE_PX;
      if (bottom <= offset || top >= offset + IMAGE_SIDE_PX) continue;
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
        canvas.getContext("2d", { alpha: false, willReadFrequently: true })
      );
      context.save();
      context.beginPath();
      context.rect(0, top - offset, width, bottom - top);
      context.clip();
      // From here on, in the viewport's CSS px.
      context.setTransform(scale, 0, 0, scale, -box.left * scale, top - offset - box.top * scale);
      context.imageSmoothingQuality = "high";
      context.drawImage(bitmap, 0, 0, shot.width, shot.height);
      context.fillStyle = "#555";
      for (const area of shot.blocked) {
        context.fillRect(area.left - 2, area.top - 2, area.right - area.left + 4, heightOf(area) + 4);
      }
      context.restore();
    }
    bitmap.close();
  }
  return canvases;
}

/**
 * @param {Strip[]} strips
 * @returns {Promise<Pictures>}
 */
export async function develop(strips) {
  const [{ shot, box }] = strips;
  const size = sizeOf(shot.png);
  const height = strips.reduce((sum, strip) => sum + heightOf(strip.box), 0);
  const native = size.width / shot.width;
  const isWhole =
    strips.length === 1 && !shot.blocked.length && box.right - box.left === shot.width && height === shot.height;
  if (isWhole && Math.max(size.width, size.height) <= IMAGE_SIDE_PX && shot.png.length <= IMAGE_CHARS) {
    return { images: [{ data: shot.png, mime: "image/png" }], scale: native, height };
  }
  // One viewport stays one image.
  const largest = IMAGE_SIDE_PX / Math.max(box.right - box.left, strips.length === 1 ? height : 0);
  /** @type {Pictures} */
  let pictures = { images: [], scale: 0, height: 0 };
  /** @type {OffscreenCanvas[]} */
  let canvases = [];
  for (const [share, quality] of ATTEMPTS.slice(strips.length > 1 ? 1 : 0)) {
    const scale = Math.min(share ?? native, largest);
    if (scale !== pictures.scale) canvases = await paint(strips, scale);
    pictures = { images: [], scale, height: 0 };
    const mime = quality ? "image/jpeg" : "image/png";
    let room = IMAGE_CHARS;
    for (const canvas of canvases) {
      const blob = await canvas.convertToBlob({ type: mime, quality: quality ?? undefined });
      const data = new Uint8Array(await blob.arrayBuffer()).toBase64();
      if ((room -= data.length) < 0) break;
      pictures.images.push({ data, mime });
      pictures.height += canvas.height / scale;
    }
    if (room >= 0) return { ...pictures, height };
  }
  return pictures; // any smaller would be illegible, so the end is left off
}
