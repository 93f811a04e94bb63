// From captures to images that every client accepts.
import { IMAGE_CHARS, IMAGE_SIDE_PX } from "../limits.js";

/** @import { Shot } from "./shutter.js" */
/** @typedef {{shot: Shot, box: Box}} Strip the part of a shot that is wanted; strips stack from top to bottom */
/** @typedef {{images: {data: string, mime: string}[], scale: number, height: number}} Pictures image px per CSS px, and the CSS px shown */

/**
 * Tried in order until all fits: image px per CSS px (none for the screen's own), and JPEG quality (none for PNG).
 * @type {{scale?: number, quality?: number}[]}
 */
const ATTEMPTS = [
  {},
  { scale: 1 },
  { scale: 1, quality: 0.7 },
  { scale: 1, quality: 0.4 },
  { scale: 0.75, quality: 0.4 },
  { scale: 0.6, quality: 0.3 },
];
/** So that no edge of a blocked frame survives rounding. */
const MARGIN_PX = 2;

/** @param {Box} box */
export const heightOf = (box) => box.bottom - box.top;
/** @param {Box} box */
export const widthOf = (box) => box.right - box.left;
/** @param {Strip[]} strips */
const totalHeight = (strips) => strips.reduce((sum, { box }) => sum + heightOf(box), 0);

/** @param {string} png base64 */
function sizeOf(png) {
  const view = new DataView(Uint8Array.fromBase64(png.slice(0, 32)).buffer);
  return { width: view.getUint32(16), height: view.getUint32(20) };
}

/**
 * @param {OffscreenCanvas} canvas
 * @param {Strip} strip
 * @param {ImageBitmap} bitmap
 * @param {{top: number, bottom: number, scale: number}} place on this canvas
 */
function paintStrip(canvas, { shot, box }, bitmap, { top, bottom, scale }) {
  if (bottom <= 0 || top >= canvas.height) return;
  const options = { alpha: false, willReadFrequently: true };
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", options));
  context.save();
  context.beginPath();
  context.rect(0, top, canvas.width, bottom - top);
  context.clip();
  // From here on, in the viewport's CSS px.
  context.setTransform(scale, 0, 0, scale, -box.left * scale, top - box.top * scale);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, shot.shown.left, shot.shown.top, widthOf(shot.shown), heightOf(shot.shown));
  context.fillStyle = "#555";
  for (const area of shot.blocked) {
    context.fillRect(
      area.left - MARGIN_PX,
      area.top - MARGIN_PX,
      widthOf(area) + 2 * MARGIN_PX,
      heightOf(area) + 2 * MARGIN_PX,
    );
  }
  context.restore();
}

/**
 * The strips on canvases of at most the allowed height.
 * @param {Strip[]} strips
 * @param {number} scale
 */
async function paint(strips, scale) {
  const width = Math.max(1, Math.round(widthOf(strips[0].box) * scale));
  const height = Math.max(1, Math.round(totalHeight(strips) * scale));
  const canvases = [];
  for (let top = 0; top < height; top += IMAGE_SIDE_PX) {
    canvases.push(new OffscreenCanvas(width, Math.min(IMAGE_SIDE_PX, height - top)));
  }
  let y = 0;
  for (const strip of strips) {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(strip.shot.png)]));
    const top = Math.round(y * scale);
    y += heightOf(strip.box);
    const bottom = Math.round(y * scale);
    for (const [index, canvas] of canvases.entries()) {
      const offset = index * IMAGE_SIDE_PX;
      paintStrip(canvas, strip, bitmap, { top: top - offset, bottom: bottom - offset, scale });
    }
    bitmap.close();
  }
  return canvases;
}

/**
 * As many canvases as fit in a reply.
 * @param {OffscreenCanvas[]} canvases
 * @param {number | undefined} quality
 */
async function encode(canvases, quality) {
  const mime = quality ? "image/jpeg" : "image/png";
  const images = [];
  let room = IMAGE_CHARS;
  for (const canvas of canvases) {
    const blob = await canvas.convertToBlob({ type: mime, quality });
    const data = new Uint8Array(await blob.arrayBuffer()).toBase64();
    room -= data.length;
    if (room < 0) break;
    images.push({ data, mime });
  }
  return images;
}

/**
 * @param {Strip[]} strips
 * @returns {Promise<Pictures>}
 */
export async function develop(strips) {
  const [{ shot, box }] = strips;
  const size = sizeOf(shot.png);
  const height = totalHeight(strips);
  const native = size.width / widthOf(shot.shown);
  const fitsAsItIs = Math.max(size.width, size.height) <= IMAGE_SIDE_PX && shot.png.length <= IMAGE_CHARS;
  if (box === shot.shown && !shot.blocked.length && fitsAsItIs) {
    return { images: [{ data: shot.png, mime: "image/png" }], scale: native, height };
  }

  // One viewport stays one image.
  const largest = IMAGE_SIDE_PX / Math.max(widthOf(box), strips.length === 1 ? height : 0);
  /** @type {Pictures} */
  let pictures = { images: [], scale: 0, height: 0 };
  /** @type {OffscreenCanvas[]} */
  let canvases = [];
  for (const attempt of ATTEMPTS.slice(strips.length > 1 ? 1 : 0)) {
    const scale = Math.min(attempt.scale ?? native, largest);
    if (scale !== pictures.scale) canvases = await paint(strips, scale);
    const images = await encode(canvases, attempt.quality);
    if (images.length === canvases.length) return { images, scale, height };
    pictures = { images, scale, height: (images.length * IMAGE_SIDE_PX) / scale };
  }
  return pictures; // any smaller would be illegible, so the end is left off
}

/** @param {string} png base64 */
export async function isOneColour(png) {
  const SIDE_PX = 64;
  const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(SIDE_PX, SIDE_PX).getContext("2d")
  );
  context.drawImage(bitmap, 0, 0, SIDE_PX, SIDE_PX);
  bitmap.close();
  return new Set(new Uint32Array(context.getImageData(0, 0, SIDE_PX, SIDE_PX).data.buffer)).size === 1;
}
