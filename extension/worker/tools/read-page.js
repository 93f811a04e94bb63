import { ToolError } from "../errors.js";
import { READ_BYTES } from "../limits.js";
import { findCursor, part } from "../reading/paging.js";
import { parseFields } from "../reading/parsing.js";
import { readingOf } from "../reading/reading.js";
import { takeSnapshot } from "../reading/snapshot.js";
import { resolve } from "../reading/targets.js";
import { waitUntil } from "../reading/waiting.js";

/** @import { TabTool } from "../control/gate.js" */

/** @type {TabTool} */
export const readPage = {
  access: "read",
  parse: parseFields,
  tabId: ({ args }) => args.tabId ?? (args.cursor ? findCursor(args.cursor).reading.page.tabId : undefined),
  async run(call, tab) {
    const { cursor, target, mode, urls, maxBytes = READ_BYTES } = call.args;
    if (cursor) {
      const { reading, offset } = findCursor(cursor);
      if (reading.page.tabId !== tab.id) {
        throw new ToolError("invalid_argument", `That cursor is of tab ${reading.page.tabId}. Leave out tabId.`);
      }
      tab.requireReadable(reading.sources);
      return part(reading, offset, maxBytes);
    }
    const snapshot = await takeSnapshot(await tab.open(), target);
    const located = target && (await resolve(snapshot, target));
    if (located) call.record.noteElement(located);
    return readingOf(snapshot, { node: located?.node, mode, urls, maxBytes });
  },
};

/** @type {TabTool} */
export const waitFor = {
  access: "read",
  parse: parseFields,
  run: async (call, tab) => [`${await waitUntil(call, tab, call.args)}.`],
};
