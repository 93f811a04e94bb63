// What Chrome leaves until a page is drawn: loading lazy images and frames, and `autofocus`.
/* global dom, model */
/* exported lazy */
const lazy = (() => {
  /** As Chrome's own on a fast connection. */
  const NEAR_PX = 1250;
  /** @type {WeakSet<Element>} */
  const woken = new WeakSet();
  let hasAutofocused = false;

  /** @param {Element} el */
  function isNear(el) {
    const { left, top, right, bottom } = dom.rect(el);
    const isWithin =
      bottom > -NEAR_PX && top < innerHeight + NEAR_PX && right > -NEAR_PX && left < innerWidth + NEAR_PX;
    return isWithin && el.checkVisibility();
  }

  /** @returns {boolean} whether any was set loading */
  function loadNear() {
    const all = [document, ...model.shadowRoots()].flatMap((root) => [
      ...root.querySelectorAll(":is(img, iframe)[loading=lazy i]"),
    ]);
    const isWaiting = (/** @type {Element} */ el) => !woken.has(el) && !(el instanceof HTMLImageElement && el.complete);
    const near = all.filter((el) => isWaiting(el) && isNear(el));
    for (const el of near) {
      woken.add(el);
      // The load goes on when the attribute is put back.
      el.setAttribute("loading", "eager");
      el.setAttribute("loading", "lazy");
    }
    return near.length > 0;
  }

  /** Only for a page that has never been drawn. */
  function autofocus() {
    if (hasAutofocused || window !== top) return;
    const el = [...document.querySelectorAll("[autofocus]")].find((each) => each.checkVisibility());
    if (!(el instanceof HTMLElement)) return;
    hasAutofocused = true;
    if (document.activeElement === document.body) el.focus({ preventScroll: true });
  }

  return { loadNear, autofocus };
})();
