import { defuse } from "./text/syntax.js";

/** A failed call: a stable code, and the cause with what to do next. Whether anything ran is in the call's record. */
export class ToolError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {{retry?: boolean, undelivered?: boolean}} [how]
   */
  constructor(code, message, { retry = false, undelivered = false } = {}) {
    super(message);
    this.code = code;
    /** Waiting a moment may help. */
    this.retry = retry;
    /** The order that failed certainly never reached the page. */
    this.undelivered = undelivered;
  }

  /**
   * Page code's refusal, which may quote the page.
   * @param {Refusal} refusal
   */
  static of({ code, message, retry }) {
    return new ToolError(code, defuse(message), { retry });
  }
}

/**
 * Failures that mean only that a document cannot be reached just now.
 * @type {ErrorCode[]}
 */
export const UNREACHABLE = ["page_changed", "page_busy", "error_page", "unreadable_page", "no_tab"];

/**
 * @param {unknown} error
 * @param {...ErrorCode} codes
 * @returns {boolean}
 */
export const hasCode = (error, ...codes) => error instanceof ToolError && codes.includes(error.code);

/**
 * For `.catch`: turn these failures into undefined.
 * @param {...ErrorCode} codes
 */
export function ignoring(...codes) {
  return (/** @type {unknown} */ error) => {
    if (!hasCode(error, ...codes)) throw error;
    return undefined;
  };
}
