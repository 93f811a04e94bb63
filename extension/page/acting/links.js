// Where a click or key press would take the browser, and the links that a synthetic click cannot follow alone.
/* global dom, events, popups, watch */
/* exported links */
const links = (() => {
  const SUBMITTER = "button:not([type=button], [type=reset]), input:is([type=submit], [type=image])";

  /** @param {Element} el */
  const linkAround = (el) => dom.lineage(el).find((around) => dom.is(around, ":is(a, area):any-link"));
  /** @param {string} address */
  const absolute = (address) => URL.parse(address, document.baseURI)?.href ?? "";
  /** @param {Element} link */
  const hrefOf = (link) => absolute(dom.attr(link, "href") ?? dom.attr(link, "xlink:href") ?? "");
  /** @param {Element} link */
  const isDownload = (link) => dom.attr(link, "download") !== null;

  /**
   * The submit button that a click on an element presses.
   * @param {Element} el
   */
  function submitterOf(el) {
    const labelled = /** @type {HTMLLabelElement | null} */ (dom.closest(el, "label"))?.control;
    return /** @type {HTMLButtonElement | null} */ (dom.closest(labelled ?? el, SUBMITTER));
  }

  /**
   * The button that Enter in one of a form's fields presses.
   * @param {HTMLFormElement} form
   */
  function defaultButton(form) {
    const all = /** @type {ParentNode} */ (Node.prototype.getRootNode.call(form)).querySelectorAll(SUBMITTER);
    return /** @type {HTMLButtonElement[]} */ ([...all]).find((button) => button.form === form);
  }

  /**
   * @param {HTMLFormElement} form
   * @param {Element | undefined} submitter
   */
  function actionOf(form, submitter) {
    const action = (submitter && dom.attr(submitter, "formaction")) ?? dom.attr(form, "action");
    return action ? absolute(action) : "";
  }

  /**
   * The URL that activating an element leads to, if it is a link or sends a form.
   * @param {Element} el
   * @param {boolean} byEnter
   */
  function destination(el, byEnter) {
    const button = submitterOf(el);
    const form =
      button?.form ?? (byEnter && (el instanceof HTMLInputElement || el instanceof HTMLSelectElement) ? el.form : null);
    const link = linkAround(el);
    // Of a link and a button, one inside the other, the inner one acts.
    if (form && (!link || dom.holds(link, button ?? el))) return actionOf(form, button ?? defaultButton(form));
    if (!link || (isDownload(link) && hrefOf(link).startsWith("data:"))) return "";
    return hrefOf(link);
  }

  /**
   * @param {string} address
   * @param {string[]} allowed origins besides the page's own
   */
  function needsClearance(address, allowed) {
    const url = URL.parse(address);
    if (!url || url.protocol === "javascript:") return false;
    return url.origin === "null" || ![location.origin, ...allowed].includes(url.origin);
  }

  /**
   * Return only while the step leads somewhere that the policy has cleared. Its own events can change where that is,
   * and so can the page while the user is being asked.
   * @param {StepRun} run
   * @param {() => string} leadsTo
   */
  async function clear(run, leadsTo) {
    while (needsClearance(leadsTo(), run.allowed)) await run.pause({ kind: "leadsTo", address: leadsTo() });
  }

  /** @param {Element} link */
  function opensElsewhere(link) {
    const target = dom.attr(link, "target") ?? document.querySelector("base[target]")?.getAttribute("target") ?? "";
    // A name that no frame has makes a new tab too. Only the top document can tell that none has it.
    const isUnclaimed = /^[^_]/.test(target) && window === top && window.name !== target && !window.length;
    return (target.toLowerCase() === "_blank" || isUnclaimed) && !isDownload(link);
  }

  /**
   * Send a click, and take over its default action where Chrome's own would fail or take the user's focus.
   * @param {StepRun} run
   * @param {Element} el
   * @param {{type: string, inNewTab: boolean}} click
   * @param {() => Promise<boolean>} send
   */
  async function follow(run, el, { type, inNewTab }, send) {
    await clear(run, () => destination(el, false));
    const link = linkAround(el);
    if (!link) {
      await send();
      return;
    }
    const wantsNewTab = () => inNewTab || opensElsewhere(link);
    let takenOver = "";
    // Added last, on the outermost target, so that it runs after the page's own listeners.
    const takeOver = (/** @type {Event} */ event) => {
      if (event.defaultPrevented || !event.composedPath().includes(link)) return;
      const href = hrefOf(link);
      // A sandboxed page has no origin to make a blank page of, and may not be allowed to open one.
      const canOpen = /^https?:/.test(href) && origin !== "null";
      if (!href.startsWith("javascript:") && !(canOpen && wantsNewTab())) return;
      takenOver = href;
      event.preventDefault();
    };
    const root = Node.prototype.getRootNode.call(link);
    const outermost = root instanceof ShadowRoot ? root : window;
    outermost.addEventListener(type, takeOver);
    const proceeded = await send();
    outermost.removeEventListener(type, takeOver);
    if (!takenOver && !proceeded) return;
    const fragment = hrefOf(link) === location.href ? document.querySelector(":target") : null;
    if (fragment) events.startFrom(fragment);

    const href = takenOver || hrefOf(link);
    // Such a link does nothing when clicked from the isolated world.
    if (href.startsWith("javascript:")) watch.runLink(href);
    else if (takenOver) run.opens = popups.asLinkToOpen(href, run.lease);
    else if (wantsNewTab() || /^[^_]/.test(dom.attr(link, "target") ?? "")) watch.report({ kind: "popup", text: href });
  }

  return { destination, needsClearance, clear, defaultButton, submitterOf, follow };
})();
