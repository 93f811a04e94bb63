// The handler of each tool in services/bmcp/frontend/catalogue.py.
import { act } from "./act.js";
import { find } from "./find.js";
import { injectScript } from "./inject-script.js";
import { readConsole, readNetwork } from "./inspect.js";
import { navigate } from "./navigate.js";
import { readPage, waitFor } from "./read-page.js";
import { screenshot } from "./screenshot.js";
import { closeTab, focusTab, listTabs } from "./tabs.js";

/** @type {Map<string, import("../control/gate.js").Tool>} */
export const TOOLS = new Map(
  Object.entries({
    list_tabs: listTabs,
    read_page: readPage,
    screenshot,
    inject_script: injectScript,
    focus_tab: focusTab,
    find,
    wait_for: waitFor,
    navigate,
    close_tab: closeTab,
    act,
    read_console: readConsole,
    read_network: readNetwork,
  }),
);
