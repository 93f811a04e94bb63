// Keeps the tap of requests.js on while a page that `navigate` loads starts up, in a visible tab too.
dispatchEvent(new CustomEvent("bmcp-tap", { detail: { until: AbortSignal.timeout(15_000) } }));
