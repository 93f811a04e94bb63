// Leaving a page.
/* exported leaving */
const leaving = {
  /**
   * Tell the worker if the page answers an attempt to leave it with a prompt. From outside, that looks just like a
   * slow handler. This listener is added last, so it runs after the page's own.
   * @param {PageLease} lease
   */
  watch(lease) {
    const onBeforeUnload = (/** @type {BeforeUnloadEvent} */ event) => {
      const objects = event.defaultPrevented || event.returnValue;
      // Chrome prompts only for a page that the user has touched.
      if (event.isTrusted && objects && navigator.userActivation.hasBeenActive) lease.signal({ kind: "leavePrompt" });
    };
    addEventListener("beforeunload", onBeforeUnload);
    lease.hold(() => removeEventListener("beforeunload", onBeforeUnload));
  },

  /**
   * Chrome's own Back skips pages that the user never touched, which is all those that bmcp opened.
   * @param {number} steps
   */
  goInHistory: (steps) => history.go(steps),
};
