import { ToolError } from "../errors.js";
import { READ_BYTES, SAVED_CHARS } from "../limits.js";
import { Gathering, scrollingTabs } from "../reading/gathering.js";
import { findCursor, part, restOf } from "../reading/paging.js";
import { parseFields } from "../reading/parsing.js";
import { withContent } from "../reading/plain.js";
import { compose } from "../reading/reading.js";
import { outcomeHint, spinnerHint } from "../reading/resting.js";
import { asFile } from "../reading/saving.js";
import { partialValueHint, selectedPart } from "../reading/selection.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { resolve } from "../reading/targets.js";
import { nodesIn } from "../reading/tree.js";
import { waitUntil } from "../reading/waiting.js";
import { dataTable } from "../reading/csv.js";
import { notice } from "../text/syntax.js";
import { describeLook } from "./asking.js";

/** @import { Call } from "../control/call.js" */
/** @import { TabTool } from "../control/gate.js" */
/** @import { TabHandle } from "../control/tab-handle.js" */
/** @import { Reading, Sequel } from "../reading/paging.js" */
/** @import { Composed } from "../reading/reading.js" */

const STALE_REFS = "rows that have scrolled away cannot be acted on; find with scroll=true brings one back";
const ONLY_THE_REST = notice(
  "the file starts at the cursor, and lacks what came before. For all of it, save from the start",
);

/**
 * @param {Call} call
 * @param {Composed} composed
 */
function reply({ args }, { reading, first, noteShown }) {
  const blocks = args.save ? asFile(reading, 0, first.caveats) : part(reading, 0, args.maxBytes ?? READ_BYTES, first);
  noteShown(args.save ? "" : String(blocks[0]));
  return blocks;
}

/**
 * @param {Call} call
 * @param {Sequel} sequel
 */
function adviceOn({ args }, { gathering, mode = "tree", file }) {
  const hasRefs = mode === "tree" || mode === "interactive";
  return [
    ...(hasRefs && gathering.progress?.isVirtual ? [notice(STALE_REFS)] : []),
    ...(args.save && args.cursor && !file ? [ONLY_THE_REST] : []),
  ];
}

/**
 * Scroll on, and read what that brings.
 * @param {Call} call
 * @param {Sequel} sequel
 * @param {Uint8Array} [start] what is left of the reading before
 */
async function gather(call, sequel, start) {
  const { gathering, ref, mode, urls } = sequel;
  const { save, maxBytes = READ_BYTES } = call.args;
  const outcome = await gathering.advance(call, { chars: save ? SAVED_CHARS / 2 : maxBytes - (start?.length ?? 0) });
  await gathering.putBack();
  const snapshot = await gathering.snapshot(mode !== "csv" || (save && !sequel.file && !start?.length));
  const node = ref ? nodesIn(snapshot.items).find((each) => each.ref === ref) : undefined;
  // A part may bring nothing new in the target.
  const composed = compose(ref && !node ? { ...snapshot, items: [] } : snapshot, {
    node,
    mode,
    urls,
    isGathered: true,
    start,
  });
  composed.first.caveats.push(...gathering.notices(composed.items, snapshot), ...adviceOn(call, sequel));
  const { reading } = composed;
  reading.continues = sequel.file;
  if (outcome !== "end") reading.sequel = { ...sequel, file: save ? (sequel.file ?? crypto.randomUUID()) : undefined };
  return reply(call, composed);
}

/**
 * @param {Call} call
 * @param {TabHandle} tab
 */
function goOn(call, tab) {
  const found = findCursor(call.args.cursor);
  const { reading, offset } = found;
  const { save, maxBytes = READ_BYTES } = call.args;
  if (reading.page.tabId !== tab.id) {
    throw new ToolError("invalid_argument", `That cursor is of tab ${reading.page.tabId}. Leave out tabId.`);
  }
  tab.requireReadable(reading.sources);
  const { sequel } = reading;
  const rest = restOf(reading, offset);
  if (!sequel || (!save && rest.length > maxBytes / 2)) {
    return save ? asFile(reading, offset, [ONLY_THE_REST]) : part(reading, offset, maxBytes);
  }
  // Scrolling cannot be done again, so a client that repeats its call gets the same reply.
  found.scrolled ??= scrollingTabs.take(tab.id, async () => {
    await sequel.gathering.resume(tab);
    return gather(call, sequel, rest);
  });
  return found.scrolled.catch((error) => {
    found.scrolled = undefined;
    throw error;
  });
}

/** @type {TabTool} */
export const readPage = {
  access: "read",
  describe: describeLook("read this page"),
  parse(args) {
    // A cursor goes on as its gathering began.
    const sequel = args.cursor ? findCursor(args.cursor).reading.sequel : undefined;
    return parseFields(sequel ? { save: sequel.file !== undefined, ...args, scroll: true } : args);
  },
  tabId: ({ args }) => args.tabId ?? (args.cursor ? findCursor(args.cursor).reading.page.tabId : undefined),
  async run(call, tab) {
    const { cursor, target, mode, urls, scroll } = call.args;
    if (cursor) return goOn(call, tab);
    const top = await tab.open();
    if (target?.given === "selection") {
      const selected = await selectedPart(top);
      const composed = compose(selected, { mode, urls });
      composed.first.caveats.push(...partialValueHint(selected));
      return reply(call, composed);
    }
    // Scrolling needs the boxes around the target, and a table the pager beside it.
    const onlyTarget = !scroll && mode !== "csv";
    const isReadOut = !target && mode !== "csv" && mode !== "interactive";
    const snapshot = await takeSnapshot(top, target, { withPdfs: true, onlyTarget, isReadOut });
    const located = target && (await resolve(snapshot, target));
    if (located) call.record.noteElement(located);
    if (!scroll || snapshot.isPdf) {
      const composed = compose(snapshot, { node: located && (await withContent(snapshot, located)), mode, urls });
      composed.first.caveats.push(...(await spinnerHint(snapshot)), ...(await outcomeHint(snapshot)));
      return reply(call, composed);
    }

    const table = mode === "csv" ? dataTable(located ? [located.node] : snapshot.items) : undefined;
    const subject = snapshot.byRef.get(table?.ref ?? 0) ?? (located?.node.role === "text" ? undefined : located);
    return scrollingTabs.take(tab.id, async () => {
      const gathering = await Gathering.begin(snapshot, { target: subject ?? located, fromTop: true });
      return gather(call, { gathering, ref: subject?.node.ref, mode, urls });
    });
  },
};

/** @type {TabTool} */
export const waitFor = {
  access: "read",
  describe: describeLook("watch this page", ({ text, target }) => ["It waits for ", { value: text ?? target.given }]),
  parse: parseFields,
  run: async (call, tab) => [`${await waitUntil(call, tab, call.args)}.`],
};
