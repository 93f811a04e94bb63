// The part of an `act` reply that says what came of the steps.
import { ToolError } from "../errors.js";
import { isListed } from "../control/gate.js";
import { ARRIVAL_BYTES } from "../limits.js";
import { openDocument } from "../control/page.js";
import { readingOf } from "../reading/reading.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { bareUrl, cut, notice, quote } from "../text/syntax.js";
import { findTab } from "../browser/tabs.js";
import { changes } from "./changes.js";
import { DOUBT_MS } from "./observer.js";

/** @import { Batch } from "./batch.js" */

const EVENTS_SHOWN = 10;
const FRAMES_HINT =
  "this tab is in the background, where pages get no animation frames. If something is missing, use focus_tab";

/** @param {string[]} fields */
export const lostText = (fields) =>
  fields.length
    ? [
        notice(
          `text typed into ${fields.map((name) => quote(cut(name, 60))).join(", ")} was not seen to be submitted, and may be lost`,
        ),
      ]
    : [];

/** @param {Batch} batch */
async function newTabs({ observer, opened, call }) {
  const popups = observer.events.filter(({ kind }) => kind.endsWith("popup"));
  if (popups.length && !observer.created.length) await call.sleep(100);
  // A tab that the user opened meanwhile is none of the action's business.
  const popped = popups.length ? observer.created.filter((tab) => !opened.includes(tab.id ?? 0)) : [];
  if (popped.some((tab) => tab.active) && observer.usersTab !== undefined) {
    await chrome.tabs.update(observer.usersTab, { active: true }).catch(() => {});
  }
  const lines = [];
  for (const id of [...opened, ...popped.flatMap((tab) => tab.id ?? [])]) {
    const tab = await findTab(id).catch(() => undefined);
    if (tab) {
      lines.push(
        notice(
          isListed(tab)
            ? `opened tab ${id}: ${cut(bareUrl(tab.url), 300)}`
            : "a tab opened on a site that the user has blocked",
        ),
      );
    }
  }
  const blocked = observer.events.filter(
    ({ kind }) => kind === "blocked" || (kind === "maybe-popup" && !popped.length),
  );
  return [
    ...lines,
    ...blocked
      .slice(0, EVENTS_SHOWN)
      .map(({ text }) => notice(`Chrome blocked a popup of ${quote(bareUrl(text))}. Use navigate to open it`)),
  ];
}

/** @param {Activity["events"]} events */
function happenings(events) {
  const lines = events.flatMap(({ kind, text, answer }) => {
    if (kind === "invalid") return notice(`the form is not valid: ${quote(text)}`);
    if (!/^(alert|confirm|prompt)$/.test(kind)) return [];
    const outcome =
      { accepted: ", accepted", dismissed: ', dismissed. To accept it, act again with dialog="accept"' }[
        answer ?? ""
      ] ?? "";
    return notice(`${kind} dialog ${quote(text)}${outcome}`);
  });
  return [...new Set(lines)].slice(0, EVENTS_SHOWN);
}

/**
 * @param {Batch} batch
 * @returns {Promise<string[]>}
 */
async function pageChanges({ call, top, before }) {
  const after = await takeSnapshot(call, await openDocument(call, await findTab(top.tabId)));
  if (after.doc.id !== before?.doc.id) {
    return [notice("a new page loaded"), ...readingOf(after, { maxBytes: ARRIVAL_BYTES })];
  }
  const lines = changes(before, after);
  return lines.length ? ["Changed:", ...lines] : [];
}

/**
 * @param {Batch} batch
 * @param {boolean} completed whether all steps ran
 * @returns {Promise<string[]>}
 */
export async function report(batch, completed) {
  const { call, observer } = batch;
  let changed;
  try {
    changed = await pageChanges(batch);
    const mayBeLate =
      completed && !changed.length && !batch.explained && !observer.events.some(({ kind }) => kind !== "sent");
    for (const giveUp = Date.now() + DOUBT_MS; mayBeLate && !changed.length && Date.now() < giveUp;) {
      await call.sleep(40);
      await observer.settle(batch.top, false);
      changed = await pageChanges(batch);
    }
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    // Dialog text and the like may be of the page that can no longer be shown.
    return [notice(`the page cannot be shown now. ${error.code}: ${error.message}`)];
  }
  const others = [...happenings(observer.events), ...(await newTabs(batch)), ...lostText(batch.lost)];
  if (observer.unfinished) others.push(notice("the page is still loading. Use wait_for"));
  const nothing = completed && !changed.length && !others.length;
  if (nothing && !batch.explained) {
    const cause = observer.mutations
      ? "The page did react in a way that a reading does not show, such as its styling."
      : "The page may ignore synthetic (untrusted) input or need real CSS :hover, or the target does nothing. If it must be done, ask the user.";
    others.push(`Nothing changed. ${cause}`);
  }
  if (observer.hidden && nothing && (observer.wantedFrames || !batch.explained)) others.push(notice(FRAMES_HINT));
  else if (observer.wantedFrames && completed) {
    others.push(
      notice("the page draws on animation frames, which a background tab lacks; focus_tab if it seems stuck"),
    );
  }
  return [...others, ...changed];
}
