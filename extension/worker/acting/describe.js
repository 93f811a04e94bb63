// A batch of steps in words, for the approval window and for the reply.
import { ToolError } from "../errors.js";
import { look } from "../control/page.js";
import { cut, defuse, label } from "../text/syntax.js";
import { resolve, snapshotFor } from "../reading/targets.js";

/** @import { Call } from "../control/call.js" */
/** @import { Description, Need } from "../control/gate.js" */
/** @import { Doc } from "../control/page.js" */
/** @import { Located } from "../reading/snapshot.js" */

/**
 * A step as a reply names it. The client knows its values, and a reply must not repeat a secret.
 * @param {Step} step
 * @param {PageNode} [node]
 */
export function brief({ action, target, direction, key = "" }, node) {
  const named = /\+|\w\w/.test(key) ? key : "";
  return [action, named, direction, node ? label(node) : target && defuse(cut(target, 100))].filter(Boolean).join(" ");
}

/**
 * @param {Step} step
 * @param {string} target
 * @param {string} to
 */
function inFull(step, target, to) {
  const {
    action,
    value,
    values,
    checked,
    key,
    files,
    direction,
    text,
    count = 1,
    button = "left",
    modifiers = [],
  } = step;
  const point = step.x === undefined ? "" : `at ${step.x}, ${step.y}`;
  const words = {
    click: [
      ...modifiers.map((name) => `${name} +`),
      count > 1 && `${count} times`,
      button !== "left" && button,
      "click",
      target,
      point,
    ],
    fill:
      checked === undefined
        ? ["fill", target, "with", JSON.stringify(values ?? value)]
        : [checked ? "check" : "uncheck", target],
    type: ["type", JSON.stringify(value), target && `into ${target}`],
    press: ["press", key, target && `in ${target}`],
    hover: ["hover over", target],
    scroll: ["scroll", direction ?? "to", target],
    drag: ["drag", target, to ? `to ${to}` : `by ${step.dx ?? 0}, ${step.dy ?? 0}`],
    upload: [
      "upload",
      files?.map(({ path, size }) => `${path} (${size.toLocaleString("en")} bytes)`).join(", "),
      "to",
      target,
    ],
    wait: ["wait for", target || JSON.stringify(text), step.gone && "to go"],
  }[action];
  return words.filter(Boolean).join(" ");
}

/**
 * An element as the approval window names it: with its row, and its frame's site.
 * @param {Call} call
 * @param {Located} found
 * @returns {Promise<string>}
 */
async function identify(call, { node, doc, id }) {
  const { was = label(node) } = node.control ? await look(call, doc, "model.fate", id) : {};
  return doc.host ? `${was} (in a frame from ${new URL(doc.urls[doc.urls.length - 1]).host})` : was;
}

/**
 * A role and name can come to mean another item while the user decides.
 * @param {Call} call
 * @param {Step} step
 * @param {Located} found
 */
export async function requireAsShown(call, step, found) {
  const shown = call.shown.get(step);
  const now = shown && shown.ref !== found.node.ref ? await identify(call, found) : undefined;
  if (!shown || !now || now === shown.words) return;
  throw new ToolError(
    "stale_ref",
    defuse(`The user allowed ${shown.words}, but that is now ${now}. Read the page again`),
  );
}

/**
 * The steps with their targets resolved, and the frames and other sites that they would reach.
 * @param {Call} call
 * @param {Doc} top
 * @param {Step[]} steps
 * @returns {Promise<Description>}
 */
export async function describeSteps(call, top, steps) {
  /** @type {Need[]} */
  const needs = [];
  const common = await snapshotFor(call, top);
  /**
   * @param {string | undefined} target
   * @param {boolean} mustExist
   */
  async function locate(target, mustExist) {
    if (!target) return undefined;
    const snapshot = target.startsWith("text ") ? await snapshotFor(call, top, target) : common;
    // A later step's target may appear only after the earlier ones. One that can never resolve is not worth asking about.
    return resolve(call, snapshot, target).catch((error) => {
      if (!(error instanceof ToolError) || (!error.retry && (mustExist || error.code === "stale_ref"))) throw error;
      return undefined;
    });
  }

  const lines = [];
  for (const [index, step] of steps.entries()) {
    const waits = step.action === "wait";
    const [from, to] = waits ? [] : [await locate(step.target, index === 0), await locate(step.to, index === 0)];
    /**
     * @param {typeof from} found
     * @param {string} [given]
     */
    const words = (found, given = "") =>
      found ? identify(call, found) : given && !waits ? `${given} (not on the page yet)` : given;
    if (from) call.shown.set(step, { ref: from.node.ref, words: await words(from) });
    // Enter with no target goes to the field of the step before.
    const keyed =
      from ??
      (step.action === "press" ? await locate(steps[index - 1]?.target, false).catch(() => undefined) : undefined);
    const leadsTo = keyed
      ? await look(call, keyed.doc, "steps.leadsTo", { id: keyed.id, step: { ...step, files: undefined } })
      : "";
    for (const url of from?.doc.urls ?? []) needs.push({ access: "act", url });
    if (leadsTo) needs.push({ access: "navigate", url: leadsTo });
    lines.push(
      inFull(step, await words(from, step.target), await words(to, step.to)) +
        (leadsTo && `, which leads to ${leadsTo}`),
    );
  }
  return { wish: "act on this page", url: common.url, lines, needs };
}
