// Closing popovers and dialogs, which Chrome does only for a real Escape or a real click beside them.
/* global boxes, dom, focusEvents, model */
/* exported popovers */
const popovers = (() => {
  const LIGHT = ":popover-open:not([popover=manual])";

  /** @param {string} selector */
  const all = (selector) => [document, ...model.shadowRoots()].flatMap((root) => [...root.querySelectorAll(selector)]);

  /** @param {Element} el that has the focus */
  function onEscape(el) {
    const popover = all(LIGHT).at(-1);
    const dialog = dom.lineage(el).find((around) => dom.is(around, "dialog:modal")) ?? all("dialog:modal").at(-1);
    if (popover instanceof HTMLElement) popover.hidePopover();
    else if (dialog instanceof HTMLDialogElement && dom.attr(dialog, "closedby") !== "none") dialog.requestClose();
    if (!document.hasFocus()) focusEvents.catchUp();
  }

  /** @param {Spot} spot where the button was let go */
  function onRelease({ x, y, hit }) {
    const around = dom.lineage(hit);
    const opened = around.flatMap((el) => {
      const { popoverTargetElement, commandForElement } = /** @type {any} */ (el);
      return dom.lineage(popoverTargetElement ?? commandForElement ?? null);
    });
    for (const popover of all(LIGHT)) {
      if (popover instanceof HTMLElement && ![...around, ...opened].includes(popover)) popover.hidePopover();
    }
    const dialog = all("dialog[open][closedby=any]").at(-1);
    if (!(dialog instanceof HTMLDialogElement)) return;
    // A click on its backdrop hits the dialog too.
    const isInside =
      hit === dialog ? boxes.overlap(dom.rect(dialog), new DOMRect(x, y, 1, 1)) : around.includes(dialog);
    if (!isInside) dialog.requestClose();
  }

  return { onEscape, onRelease };
})();
