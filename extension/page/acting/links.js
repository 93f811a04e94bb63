// Where a click or key press would take the browser, and the links that a synthetic click cannot follow alone.
/* global dom, pacing, watch */
/* exported links */
const links = (() => {
  const SUBMITTER = "button:not([type=button], [type=reset]), input:is([type=submit], [type=image])";
  /**
   * Other origins that the policy lets the current step lead to.
   * @type {string[]}
   */
  let allowed = [];

  /** @param {Element} el */
  const linkAround = (el) => dom.lineage(el).find((around) => dom.is(around, ":is(a, area):any-link"));
  /** @param {Element} link */
  const hrefOf = (link) =>
    URL.parse(dom.attr(link, "href") ?? dom.attr(link, "xlink:href") ?? "", document.baseURI)?.href ?? "";

  /** @param {Element} link */
  const isLocalDownload = (link) => dom.attr(link, "download") !== null && hrefOf(link).startsWith("data:");

  /**
   * The button that Enter in one of a form's fields presses.
   * @param {HTMLFormElement} form
   */
  function defaultButton(form) {
    const all = /** @type {ParentNode} */ (Node.prototype.getRootNode.call(form)).querySelectorAll(SUBMITTER);
    return /** @type {HTMLButtonElement[]} */ ([...all]).find((button) => button.form === form);
  }

  /**
   * The URL that activating an element leads to, if it is a link or sends a form.
   * @param {Element} el
   * @param {boolean} byEnter
   */
  function destination(el, byEnter) {
    const labelled = /** @type {HTMLLabelElement | null} */ (dom.closest(el, "label"))?.control;
    const button = /** @type {HTMLButtonElement | null} */ (dom.closest(labelled ?? el, SUBMITTER));
    const form = button?.form ?? (byEnter && el instanceof HTMLInputElement ? el.form : null);
    // Of a link and a button, one inside the other, the inner one acts.
    const link = linkAround(el);
    if (link && !(form && dom.holds(link, button ?? el))) return isLocalDownload(link) ? "" : hrefOf(link);
    if (!form) return "";
    const submitter = button ?? defaultButton(form);
    const action = (submitter && dom.attr(submitter, "formaction")) ?? dom.attr(form, "action");
    return action ? (URL.parse(action, document.baseURI)?.href ?? "") : "";
  }

  /** @param {string} address */
  function needsClearance(address) {
    const url = URL.parse(address);
    return (
      url !== null &&
      url.protocol !== "javascript:" &&
      (url.origin === "null" || ![location.origin, ...allowed].includes(url.origin))
    );
  }

  /**
   * A step is checked before it starts, but its own events can change where it leads.
   * @param {Element} el
   * @param {boolean} byEnter
   */
  async function clear(el, byEnter) {
    const leadsTo = destination(el, byEnter);
    if (needsClearance(leadsTo)) await pacing.pause({ leadsTo });
  }

  /** @param {Element} link */
  function opensElsewhere(link) {
    const target = dom.attr(link, "target") ?? document.querySelector("base[target]")?.getAttribute("target") ?? "";
    // A name that no frame has makes a new tab too. Only the top document can tell that none has it.
    const isUnclaimed = /^[^_]/.test(target) && window === top && window.name !== target && !window.length;
    return (target.toLowerCase() === "_blank" || isUnclaimed) && dom.attr(link, "download") === null;
  }

  /**
   * Send a click, and take over its default action where Chrome's own would fail or take the user's focus.
   * @param {Element} el
   * @param {string} type
   * @param {boolean} inNewTab
   * @param {() => Promise<boolean>} send
   * @returns {Promise<StepOutcome>}
   */
  async function follow(el, type, inNewTab, send) {
    await clear(el, false);
    const link = linkAround(el);
    if (!link) return (await send(), {});
    /** @type {StepOutcome} */
    const outcome = {};
    let script = "";
    // Added last, on the outermost target, so that it runs after the page's own listeners.
    const takeOver = (/** @type {Event} */ event) => {
      if (event.defaultPrevented || !event.composedPath().includes(link)) return;
      const href = hrefOf(link);
      if (href.startsWith("javascript:")) script = href;
      else if (/^https?:/.test(href) && (inNewTab || opensElsewhere(link))) outcome.opens = href;
      else return;
      event.preventDefault();
    };
    const root = Node.prototype.getRootNode.call(link);
    const outermost = root instanceof ShadowRoot ? root : window;
    outermost.addEventListener(type, takeOver);
    const proceeded = await send();
    outermost.removeEventListener(type, takeOver);
    // Such a link does nothing when clicked from the isolated world.
    if (script || (proceeded && hrefOf(link).startsWith("javascript:"))) watch.runLink(hrefOf(link));
    else if (proceeded && (inNewTab || opensElsewhere(link) || /^[^_]/.test(dom.attr(link, "target") ?? ""))) {
      watch.report("popup", hrefOf(link));
    } else if (proceeded && dom.attr(link, "download") !== null) outcome.note = "it is a download link";
    return outcome;
  }

  return {
    destination,
    needsClearance,
    clear,
    defaultButton,
    follow,
    /** @param {string[]} origins */
    allow: (origins) => void (allowed = origins),
  };
})();
