// A PDF's text, from Chrome's own viewer, which gives what is selected in it. That takes no request, but it is no
// public interface, so every way in which it can fail ends in an error.
/* global Refused, chars, dom, ReadingBudget */
/* exported pdf */
const pdf = (() => {
  const VIEWER = "chrome-extension://mhjfbmdgcfjbbpaeojofohoefgiehjai";
  const PATIENCE_MS = 6000;
  const POLL_MS = 25;
  const ASK_AGAIN_MS = 250;

  /** The viewer answers in order, and nothing else tells its answers apart. */
  const state = { isLoaded: false, selected: "", usersOwn: "", answers: 0 };
  /**
   * Kept, since selecting all of a long file takes seconds.
   * @type {string | undefined}
   */
  let whole;
  let isSelectingAll = false;

  const isShown = () => document.contentType === "application/pdf";

  function viewer() {
    const frame = document.body && dom.shadow(document.body)?.querySelector("iframe");
    return frame?.contentWindow;
  }

  /** @param {MessageEvent} message */
  function onMessage({ origin, source, data, isTrusted }) {
    if (!isTrusted || origin !== VIEWER || source !== viewer() || data?.type !== "getSelectedTextReply") return;
    state.selected = String(data.selectedText);
    state.answers++;
  }

  /** @param {string} type */
  const tell = (type) => viewer()?.postMessage({ type }, VIEWER);

  /**
   * @param {() => unknown} isDone
   * @param {PageLease} lease
   * @param {number} ms
   */
  async function until(isDone, lease, ms) {
    const giveUp = performance.now() + ms;
    while (!isDone() && performance.now() < giveUp) await lease.sleep(POLL_MS);
    return isDone();
  }

  /**
   * What is selected now. A viewer that is still starting loses what it is told.
   * @param {PageLease} lease
   */
  async function selection(lease) {
    addEventListener("message", onMessage);
    const { answers } = state;
    let asked = 0;
    for (; state.answers === answers && asked < PATIENCE_MS / ASK_AGAIN_MS; asked++) {
      if (!asked || !state.isLoaded) tell("getSelectedText");
      await until(() => state.answers > answers, lease, ASK_AGAIN_MS);
    }
    if (state.answers === answers) {
      const causes = "it may be still loading, damaged or locked by a password, or this browser's viewer may differ";
      throw new Refused(
        "unreadable_page",
        `This is a PDF whose viewer does not give its text: ${causes}. Use screenshot`,
      );
    }
    // Answers to the other askings must not be taken for later ones.
    if (!state.isLoaded) await until(() => state.answers >= answers + asked, lease, ASK_AGAIN_MS);
    state.isLoaded = true;
    return state.selected;
  }

  /** @param {PageLease} lease */
  async function all(lease) {
    if (whole !== undefined) return whole;
    if (!isSelectingAll) {
      state.usersOwn = await selection(lease);
      isSelectingAll = true;
      state.answers = 0;
      tell("selectAll");
      tell("getSelectedText");
    }
    if (!(await until(() => state.answers > 0, lease, PATIENCE_MS))) {
      throw new Refused("too_large", "This PDF is so long that Chrome is still extracting its text. Call again");
    }
    whole = state.selected;
    return whole;
  }

  /** @type {ReadingApi["pdf.read"]} */
  async function read({ selection: onlySelected }, lease) {
    let text = onlySelected ? await selection(lease) : await all(lease);
    if (onlySelected && text === whole) text = state.usersOwn;
    const budget = new ReadingBudget();
    const lines = chars.clean(budget.take(text)).replace(/\r?\n/g, "\u0002");
    return { text: lines, limits: [...budget.limits] };
  }

  /** @param {Element} el */
  const mayShowPdf = (el) =>
    /pdf/i.test(["type", "src", "data"].map((name) => dom.attr(el, name)).join()) ||
    /** @type {HTMLIFrameElement} */ (el).contentDocument?.contentType === "application/pdf";

  /** Whether a viewer draws the document or a part of it, which it does only some time after it is shown. */
  function whereShown() {
    if (isShown()) return "whole";
    return [...document.querySelectorAll("embed, object, iframe")].some(mayShowPdf) ? "part" : "nowhere";
  }

  return { isShown, whereShown, read };
})();
