import { ToolError } from "../errors.js";
import { demand } from "../control/gate.js";
import { READ_BYTES } from "../limits.js";
import { openDocument } from "../control/page.js";
import { findCursor, part } from "../reading/paging.js";
import { readingOf } from "../reading/reading.js";
import { label } from "../text/syntax.js";
import { resolve, snapshotFor } from "../reading/targets.js";
import { waitUntil } from "../reading/waiting.js";

/** @import { Tool } from "../control/gate.js" */

/** @type {Tool} */
export const readPage = {
  access: "read",
  tabId: ({ args }) => args.tabId ?? (args.cursor ? findCursor(args.cursor).reading.page.tabId : undefined),
  async run(call, tab) {
    const { cursor, target, mode, urls, maxBytes = READ_BYTES } = call.args;
    if (cursor) {
      const { reading, offset } = findCursor(cursor);
      if (reading.page.tabId !== tab.id) {
        throw new ToolError("invalid_argument", `That cursor is of tab ${reading.page.tabId}. Leave out tabId.`);
      }
      demand(call, "read", reading.sources);
      return part(reading, offset, maxBytes);
    }
    const snapshot = await snapshotFor(call, await openDocument(call, tab), target);
    const node = target ? (await resolve(call, snapshot, target)).node : undefined;
    if (node) call.noteTarget(label(node));
    return readingOf(snapshot, { node, mode, urls, maxBytes });
  },
};

/** @type {Tool} */
export const waitFor = {
  access: "read",
  run: async (call, tab) => [`${await waitUntil(call, tab.id, call.args)}.`],
};
