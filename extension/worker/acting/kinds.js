// The kinds of step, as the worker sees them.
import "../../page/acting/kinds.js";
import { ToolError } from "../errors.js";

/** @param {Pick<Step, "action">} step */
export function kindOf({ action }) {
  const kinds = globalThis.bmcpStepKinds;
  if (Object.hasOwn(kinds, action)) return kinds[action];
  throw new ToolError("unsupported", `This extension lacks the step ${action}. Reload it at chrome://extensions.`);
}
