/** A failed call: a stable code, the cause with what to do next, and whether the action ran. */
export class ToolError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {{ran?: "no" | "yes" | "unknown", retry?: boolean}} [how]
   */
  constructor(code, message, { ran, retry = false } = {}) {
    super(message);
    this.code = code;
    /** Left undefined, the call's own account stands. */
    this.ran = ran;
    /** Nothing was done, and waiting a moment may help. */
    this.retry = retry;
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {error is ToolError}
 */
export const hasCode = (error, ...codes) => error instanceof ToolError && codes.includes(error.code);

/**
 * For `.catch`: turn these failures into undefined.
 * @param {...string} codes
 */
export const ignoring =
  (...codes) =>
  (/** @type {unknown} */ error) => {
    if (!hasCode(error, ...codes)) throw error;
    return undefined;
  };
