// The second stage of a step: asking the policy, and the user if need be, about its page and where it leads.
import { ToolError } from "../errors.js";
import { describeBlindly, describeSteps, dialogNotes, isAsShown, needsToActIn } from "./describe.js";

/** @import { Call } from "../control/call.js" */
/** @import { Doc } from "../control/door.js" */
/** @import { Need } from "../control/policy.js" */
/** @import { Plan } from "./plan.js" */

export class Permits {
  /**
   * Origins that links and forms have been cleared to lead to.
   * @type {string[]}
   */
  origins = [];
  #call;
  #progress;

  /**
   * @param {Call} call
   * @param {{readonly top: Doc, readonly index: number}} progress the page that the steps are on, and the step under way
   */
  constructor(call, progress) {
    this.#call = call;
    this.#progress = progress;
  }

  /**
   * @param {Step} step
   * @param {Plan} plan
   * @returns {Promise<"cleared" | "startOver">} "startOver" if the user was asked, or has to be asked again
   */
  async clearStep(step, plan) {
    const wasAsked = await this.#require(needsToActIn(plan.doc));
    if (wasAsked) return "startOver";
    if (await isAsShown(step, plan)) return "cleared";
    plan.doc.tab.forgetApprovals();
    return "startOver";
  }

  /**
   * A link or form to another site is checked like `navigate`.
   * @param {string} address
   */
  async clearAddress(address) {
    const { protocol, origin } = new URL(address);
    if (!/^https?:$/.test(protocol)) {
      throw new ToolError("unsupported", `It leads to a ${protocol.slice(0, 20)} address, which bmcp does not open`);
    }
    await this.#require([{ access: "navigate", url: address }]);
    this.origins.push(origin);
    this.#call.record.noteSite(address);
  }

  /**
   * Ask about this step and those after it, if the policy calls for that.
   * @param {Need[]} needs
   */
  #require(needs) {
    const { args } = this.#call;
    const { top, index } = this.#progress;
    return top.tab.permit(needs, async (how) => {
      const steps = args.steps.slice(index);
      const description = await (how?.blindly ? describeBlindly(top.urls[0], steps) : describeSteps(top, steps));
      const isListed = (/** @type {Need} */ need) => description.needs?.some(({ url }) => url === need.url);
      const unlisted = needs.filter((need) => need.access === "navigate" && !isListed(need));
      return {
        ...description,
        notes: [...unlisted.map(({ url }) => ["This leads to", { name: url }]), ...dialogNotes(args)],
      };
    });
  }
}
