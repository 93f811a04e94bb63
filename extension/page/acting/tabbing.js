// Where the Tab key takes the focus.
/* global dom, editing, events, revealing */
/* exported tabbing */
const tabbing = (() => {
  const UNNUMBERED = 1e6;
  /**
   * In a group with nothing checked, Tab comes back to the radio that it left.
   * @type {WeakRef<Element> | undefined}
   */
  let lastRadio;

  /** @param {HTMLInputElement} radio */
  function radioGroup(radio) {
    const all = /** @type {ParentNode} */ (radio.getRootNode()).querySelectorAll("input[type=radio]:enabled");
    return /** @type {HTMLInputElement[]} */ ([...all]).filter(
      (other) => other === radio || (radio.name && other.name === radio.name && other.form === radio.form),
    );
  }

  /**
   * A box that scrolls and holds nothing to focus is a stop, so that keys can scroll it.
   * @param {Element} el
   */
  function isScroller(el) {
    const overflows = el.scrollHeight > el.clientHeight + 1 || el.scrollWidth > el.clientWidth + 1;
    if (!overflows || dom.is(el, "html, body") || !/auto|scroll/.test(getComputedStyle(el).overflow)) return false;
    return !dom.descendants(el).some(events.isFocusable);
  }

  /**
   * @param {HTMLElement} el
   * @param {Element} from
   */
  function isStop(el, from) {
    if (!events.isFocusable(el)) return isScroller(el);
    if (dom.is(el, ":disabled")) return false;
    const isEditor = el.isContentEditable && dom.attr(el, "tabindex") === null;
    if ((el.tabIndex < 0 && !isEditor) || !el.checkVisibility({ visibilityProperty: true })) return false;
    if (!(el instanceof HTMLInputElement) || el.type !== "radio") return true;
    // A group of radios is one stop.
    const group = radioGroup(el);
    const stop = group.find((each) => each.checked) ?? group.find((each) => each === lastRadio?.deref());
    return (stop ?? el) === el && !group.some((other) => other !== el && other === from);
  }

  /**
   * The stops in their order, with the element that has the focus in its place among them.
   * @param {Element} from
   */
  function stopsAround(from) {
    const pending = [dom.closest(from, ":modal") ?? document.querySelector(":modal") ?? document.documentElement];
    /** @type {HTMLElement[]} */
    const stops = [];
    while (pending.length) {
      const el = /** @type {HTMLElement} */ (pending.pop());
      if (dom.attr(el, "inert") !== null) continue;
      if (el === from || isStop(el, from)) stops.push(el);
      for (const child of dom.children(el).toReversed()) if (child instanceof Element) pending.push(child);
    }
    const rank = (/** @type {HTMLElement} */ el) => (el.tabIndex > 0 ? el.tabIndex : UNNUMBERED);
    return stops.sort((a, b) => rank(a) - rank(b));
  }

  /**
   * @param {StepRun} run
   * @param {boolean} backward
   */
  async function move(run, backward) {
    const from = /** @type {HTMLElement} */ (events.origin());
    if (dom.is(from, "input[type=radio]")) lastRadio = new WeakRef(from);
    const stops = stopsAround(from);
    const next = stops.at((stops.indexOf(from) + (backward ? -1 : 1)) % stops.length);
    if (!next) return;
    await events.focus(run, next);
    revealing.focused(next);
    if (next instanceof HTMLInputElement && editing.isTextField(next)) next.select();
  }

  return { move, radioGroup };
})();
