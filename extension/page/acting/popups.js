// The popups that a page opens on a click or a key. Chrome blocks them under synthetic input, but lets the isolated
// world open one. It opens blank, and is sent on only once the policy has cleared its address.
/* global Refused */
/* exported popups */
const popups = (() => {
  /** As with real input, one press opens one popup. */
  let isAllowed = false;
  /** @type {WaitingPopup[]} */
  let waiting = [];
  /** @type {{view: Window, url: string, isNew: boolean} | undefined} */
  let held;

  /** @param {Window} view */
  function isBlank(view) {
    try {
      return view.location.href === "about:blank";
    } catch {
      return false; // it is of another site
    }
  }

  /**
   * Chrome would open a link in front of the user, and a tab that the worker opened at the address would carry even
   * SameSite=Strict cookies. So the worker opens a blank page of this origin, which goes on to the address.
   * @param {string} address
   * @param {PageLease} lease
   * @returns {LinkToOpen}
   */
  function asLinkToOpen(address, lease, noReferrer = false) {
    const escaped = address.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
    const referrer = noReferrer ? "<meta name=referrer content=no-referrer>" : "";
    const html = `${referrer}<meta http-equiv=refresh content="0;url=${escaped}">`;
    const via = URL.createObjectURL(new Blob([html], { type: "text/html" }));
    lease.hold(() => URL.revokeObjectURL(via));
    return { address, via: { address: via } };
  }

  function closeUnsent() {
    if (held?.isNew && isBlank(held.view)) held.view.close();
    held = undefined;
  }

  /**
   * @param {any} wish the arguments of the page's `open`, as the hooks report them
   * @param {PageLease} lease
   * @returns {{view: Window | null} | undefined} undefined to leave it to Chrome
   */
  function open(wish, lease) {
    const address = URL.parse(String(wish?.address))?.href ?? "";
    const isWeb = /^https?:/.test(address);
    const isOwn = !address || address === "about:blank" || address.startsWith(`blob:${origin}/`);
    // A sandboxed page has no origin to share with a blank one.
    if (!isAllowed || !(isWeb || isOwn) || origin === "null") return undefined;
    isAllowed = false;
    if (wish.noOpener && isWeb) {
      waiting.push({ link: asLinkToOpen(address, lease, wish.noReferrer === true) });
      return { view: null };
    }
    const view = window.open("", String(wish.name));
    if (!view) return undefined;
    closeUnsent();
    if (isWeb) held = { view, url: address, isNew: isBlank(view) };
    else if (address.startsWith("blob:")) view.location.href = address;
    lease.hold(closeUnsent);
    waiting.push({ address: isWeb ? address : "" });
    return { view: wish.noOpener ? null : view };
  }

  /** @type {ActingApi["popups.sendOn"]} */
  function sendOn({ address }) {
    if (held?.url !== address) throw new Refused("page_changed", "its popup has gone");
    // The page may have sent it somewhere itself meanwhile.
    if (!held.isNew || isBlank(held.view)) held.view.location.href = address;
    held = undefined;
  }

  return {
    asLinkToOpen,
    open,
    sendOn,
    /** @param {boolean} allowed */
    allow(allowed) {
      isAllowed = allowed;
    },
    take() {
      const taken = waiting;
      waiting = [];
      return taken;
    },
  };
})();
