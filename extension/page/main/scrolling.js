// Keeps the tap of requests.js on while a call scrolls through a page, so that it can wait for a feed's next items.
dispatchEvent(new CustomEvent("bmcp-tap", { detail: { until: AbortSignal.timeout(50_000) } }));
