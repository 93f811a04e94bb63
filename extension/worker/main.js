// The service worker's entry: who may talk to it, and about what.
import { listen } from "./browser/extension.js";
import { hearFrame } from "./browser/frames.js";
import { serveApprovalPage } from "./control/approvals.js";
import { joinLease } from "./control/lease.js";
import { settingsChanged, settingsLoaded } from "./control/settings.js";
import { withdrawEarlyScripts } from "./control/early-scripts.js";
import { status } from "./control/status.js";
import { obey, serveUi } from "./control/ui-service.js";
import { reconnect } from "./link/connection.js";
import { forgetRefs } from "./reading/refs.js";

listen({
  ownPageMessage: obey,
  ownPagePort: (port) => (port.name.startsWith("approval ") ? serveApprovalPage(port) : serveUi(port)),
  // Code in a web page can only answer what a call has asked it, under that call's token.
  webPageMessage: hearFrame,
  webPagePort: joinLease,
  browserStarted: forgetRefs,
  shortcutPressed: () => obey({ type: "togglePause" }),
  permissionsChanged: () => status.update(),
});

settingsChanged.addEventListener("policy", () => status.update());
settingsChanged.addEventListener("pairing", reconnect);
settingsLoaded.then(reconnect);
withdrawEarlyScripts(); // which a worker that died may have left registered
