// Noticing that a page has learnt that it is hidden, since some apps then stop updating. It is told the truth.
// This file loads last, so that the others' own looks do not count.
(() => {
  if (!document.hidden) return;
  let knows = false;

  for (const name of ["hidden", "visibilityState"]) {
    const original = /** @type {Function} */ (Object.getOwnPropertyDescriptor(Document.prototype, name)?.get);
    Object.defineProperty(Document.prototype, name, {
      get() {
        const value = original.call(this);
        knows = value === true || value === "hidden";
        return value;
      },
    });
  }

  addEventListener("bmcp-knows-hidden", (event) => {
    if (knows) event.preventDefault();
  });
})();
