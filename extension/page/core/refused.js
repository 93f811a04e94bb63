// How page code declines an order.
/* exported Refused */

class Refused extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message the cause, and what to do
   * @param {{retry?: boolean}} [how] with `retry`, waiting a moment may help
   */
  constructor(code, message, { retry = false } = {}) {
    super(message);
    /** @type {Refusal} */
    this.refusal = { code, message, retry };
  }

  /**
   * @param {unknown} error
   * @returns {Refusal}
   */
  static explain(error) {
    if (error instanceof Refused) return error.refusal;
    return { code: "internal", message: `Page code failed: ${error}`, retry: false };
  }
}
