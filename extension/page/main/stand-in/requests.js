// Keeps the tap of ../requests.js on in a hidden page, so that `navigate` can tell when it is waiting for its data.
if (document.hidden) dispatchEvent(new CustomEvent("bmcp-tap", { detail: {} }));
