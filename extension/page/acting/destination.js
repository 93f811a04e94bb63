// Where a drag ends. Pages rearrange themselves while something is carried, so the element that it goes to may not stay.
/* global Refused, aim, boxes, dom, model, revealing */
/* exported Destination */
class Destination {
  #el;
  /** The target, and what it may be the handle of. */
  #carried;
  /**
   * From the corner of its box, if not its middle.
   * @type {{x: number, y: number} | undefined}
   */
  #offset;

  /**
   * Refuses one that a mouse cannot reach.
   * @param {Element} el
   * @param {StepRun} run
   */
  constructor(el, { step: { toX, toY }, target }) {
    this.#el = el;
    this.#carried = dom.lineage(target).filter((around) => around === target || !dom.holds(around, el));
    if (toX !== undefined && toY !== undefined) {
      aim.atPoint(el, toX, toY);
      this.#offset = { x: toX, y: toY };
      return;
    }
    const spot = aim.at(el);
    const box = this.#box() ?? dom.rect(el);
    const middle = boxes.centre(box);
    const hit = dom.at(middle.x, middle.y);
    const isOpen = hit && (dom.holds(el, hit) || dom.holds(target, hit));
    if (!isOpen) this.#offset = { x: spot.x - box.left, y: spot.y - box.top };
  }

  /** With no box of its own, its content stands for it. */
  #box() {
    if (getComputedStyle(this.#el).visibility !== "visible") return undefined;
    const hasArea = (/** @type {DOMRect} */ { width, height }) => width > 0 && height > 0;
    const own = dom.rect(this.#el);
    return hasArea(own) ? own : [...dom.contentRects(this.#el)].find(hasArea);
  }

  /**
   * Where to go, once the drag has begun.
   * @param {Spot} start
   * @param {() => Promise<unknown>} putBack ends the drag where it began
   */
  async pointFrom(start, putBack) {
    revealing.element(this.#el, "nearest");
    const box = this.#box();
    if (!box) {
      await putBack();
      throw new Refused("stale_ref", "its destination went as the drag began, so it was put back. Try dx and dy");
    }
    const { left, top, width, height } = box;
    if (this.#offset) return { x: left + this.#offset.x, y: top + this.#offset.y };
    // A little past the middle, where sortable lists make the swap.
    const past = (/** @type {number} */ middle, /** @type {number} */ from, /** @type {number} */ size) =>
      middle + Math.sign(Math.round(middle - from)) * Math.min(2, size / 4);
    return { x: past(left + width / 2, start.x, width), y: past(top + height / 2, start.y, height) };
  }

  /**
   * Whether something else lies over it. What is carried does, or a likeness of that.
   * @param {Element} hit
   */
  #isCoveredBy(hit) {
    if (dom.holds(this.#el, hit) || dom.holds(hit, this.#el)) return false;
    const texts = new Set(this.#carried.map((el) => dom.text(el).trim()).filter(Boolean));
    return !dom.lineage(hit).some((around) => this.#carried.includes(around) || texts.has(dom.text(around).trim()));
  }

  /**
   * An item of a sortable list makes way, so it is not followed, and its leaving is no failure.
   * @param {Spot} end
   * @returns {string} a note, if the drag may have ended on something else
   */
  noteAt({ x, y, hit }) {
    const box = this.#box();
    if (box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom) {
      return this.#isCoveredBy(hit) ? `${model.label(hit)} lay over its destination at the release` : "";
    }
    const change = box ? "moved" : "been redrawn or removed";
    return `its destination had ${change} by the release, and ${model.label(hit)} lay there`;
  }
}
