// Finding the point where a mouse would really reach an element.
/* global Refused, boxes, dom, events, layers, model, refs, revealing, roles, sight, walk */
/* exported aim */

/** @typedef {{x: number, y: number, hit: Element}} Spot */
const aim = (() => {
  /** Shares of the width and height, the middle first. */
  const SAMPLES = [
    [0.5, 0.5],
    [0.2, 0.5],
    [0.8, 0.5],
    [0.5, 0.15],
    [0.5, 0.85],
    [0.05, 0.1],
    [0.95, 0.9],
  ];
  const DRESSING_PX = 40;
  const CONTROL =
    "a[href], button, input, select, textarea, [role=button], [role=link], [role=checkbox], [role=switch]";

  /**
   * @param {Element} el
   * @returns {Element[]}
   */
  const labelsOf = (el) => Array.from(/** @type {HTMLInputElement} */ (el).labels ?? []);

  /**
   * @param {Element} el
   * @returns {DOMRect[]}
   */
  function rectsOf(el) {
    const own = [...Element.prototype.getClientRects.call(el)].filter((rect) => rect.width > 0 && rect.height > 0);
    // A tree item or menu item that is open is mostly its children, so it is aimed at by its own first words.
    if (own.length && !dom.find(el, "ul, ol, [role=group], [role=menu]")) return own.slice(0, 4);
    const hasWords = (/** @type {Node} */ node) =>
      node.nodeValue?.trim() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
    const words = own.length ? document.createTreeWalker(el, NodeFilter.SHOW_TEXT, hasWords).nextNode() : null;
    // With no box of its own, as with `display: contents`, its content stands for it.
    return [...dom.contentRects(words ?? el), ...own].filter((rect) => rect.width > 0 && rect.height > 0).slice(0, 4);
  }

  /**
   * Whether a click on `hit` is a click on `el`.
   * @param {Element} el
   * @param {Element} hit
   * @returns {boolean}
   */
  function reaches(el, hit) {
    const path = dom.lineage(hit);
    const index = path.indexOf(el);
    // A card's middle may be its Delete button, while a tab's is just the link that it is named for.
    const isOther = (/** @type {Element} */ inner) =>
      roles.CONTROLS.has(refs.latest(inner)?.role ?? "") &&
      refs.latest(inner)?.name !== refs.latest(el)?.name &&
      !labelsOf(inner).includes(el);
    if (index >= 0) return !path.slice(0, index).some(isOther);
    if (!dom.is(el, CONTROL)) {
      return dom.holds(hit, el) && getComputedStyle(el).pointerEvents === "none" && hit !== document.documentElement;
    }
    return labelsOf(el).some((label) => reaches(label, hit));
  }

  /**
   * @param {Element} el
   * @returns {{spot?: Spot, blocker?: Element}}
   */
  function findSpot(el) {
    let blocker;
    for (const rect of rectsOf(el)) {
      const left = Math.max(rect.left, 0);
      const top = Math.max(rect.top, 0);
      const width = Math.min(rect.right, innerWidth) - left;
      const height = Math.min(rect.bottom, innerHeight) - top;
      if (width <= 0 || height <= 0) continue;
      for (const [across, down] of SAMPLES) {
        const x = left + width * across;
        const y = top + height * down;
        const hit = dom.at(x, y);
        if (hit && reaches(el, hit)) return { spot: { x, y, hit } };
        blocker ??= hit ?? undefined;
      }
    }
    return { blocker };
  }

  /**
   * Scroll an element into view and look for where it can be hit.
   * @param {Element} el
   * @returns {{spot?: Spot, blocker?: Element}}
   */
  function search(el) {
    if (el instanceof HTMLAreaElement) return { spot: { x: 0, y: 0, hit: el } };
    /** @type {Element | undefined} */
    let blocker;
    // A styled checkbox is often reached only through its label.
    for (const part of [el, ...labelsOf(el)]) {
      for (const block of /** @type {const} */ (["nearest", "center", "start", "end"])) {
        revealing.element(part, block);
        const attempt = findSpot(part);
        if (attempt.spot) return attempt;
        blocker ??= attempt.blocker;
      }
    }
    if (!blocker || !isDressing(blocker, el)) return { blocker };
    const { left, top, width, height } = dom.rect(el);
    return { spot: { x: left + width / 2, y: top + height / 2, hit: el } };
  }

  /**
   * @param {Element} el
   * @param {Element | undefined} blocker
   */
  const unreachable = (el, blocker) =>
    new Refused("target_covered", `${whyUnreachable(el, blocker)}. Deal with what is in the way first`, {
      retry: true,
    });

  /**
   * Where a mouse reaches an element.
   * @param {Element} el
   */
  function at(el) {
    const { spot, blocker } = search(el);
    if (!spot) throw unreachable(el, blocker);
    return spot;
  }

  /**
   * Whether the page keeps an element from the eye: tiny, clipped, transparent or off screen.
   * @param {Element} el
   */
  function isConcealed(el) {
    const place = walk.survey(el).places.get(el);
    return place !== undefined && sight.ofElement(el, place.view) !== null;
  }

  /**
   * A control that is concealed in favour of a drawn one is still there for the keyboard, unless a dialog is in front.
   * @param {Element} el
   */
  function isForKeyboard(el) {
    const isInert = dom.lineage(el).some((around) => dom.attr(around, "inert") !== null);
    if (!events.isFocusable(el) || isInert || !el.checkVisibility({ visibilityProperty: true })) return false;
    if (!isConcealed(el) && getComputedStyle(el).zIndex[0] !== "-") return false;
    const modal = layers.mark(walk.survey());
    return !modal.length || modal.some((layer) => dom.holds(layer.el, el));
  }

  /**
   * The same as `at`, for input that a keyboard can give too.
   * @param {Element} el
   * @returns {Spot | undefined} undefined if only a keyboard reaches it
   */
  function reach(el) {
    const { spot, blocker } = search(el);
    if (!spot && !isForKeyboard(el)) throw unreachable(el, blocker);
    return spot;
  }

  /**
   * The middle of some text in an element, if nothing else lies there.
   * @param {Element} el
   * @param {Range} range
   * @returns {Spot | undefined}
   */
  function atText(el, range) {
    const rect = [...range.getClientRects()].find(({ width }) => width > 0);
    if (!rect) return undefined;
    const { x, y } = boxes.centre(rect);
    const hit = dom.at(x, y);
    return hit && reaches(el, hit) ? { x, y, hit } : undefined;
  }

  /**
   * A field's own dressing, such as a drawn tick box or a placeholder, lies over it within the same small wrapper.
   * @param {Element} blocker
   * @param {Element} el
   */
  function isDressing(blocker, el) {
    if (!dom.is(el, "input, select, textarea") || dom.closest(blocker, CONTROL)) return false;
    const wrappers = dom.lineage(el).slice(1, 3);
    const shared = wrappers.find((around) => dom.holds(around, blocker));
    return shared !== undefined && dom.rect(shared).height < dom.rect(el).height + DRESSING_PX;
  }

  /**
   * Block editors and cards lay a pseudo-element over their content, so that a click goes to the whole.
   * @param {Element} box
   */
  function hasVeil(box) {
    const styles = ["::before", "::after"].map((pseudo) => getComputedStyle(box, pseudo));
    const coversIt = (/** @type {CSSStyleDeclaration} */ { content, position, height }) =>
      content !== "none" && position === "absolute" && parseFloat(height) >= box.clientHeight;
    return styles.some(coversIt);
  }

  /**
   * @param {Element} el
   * @param {Element | undefined} blocker
   */
  function whyUnreachable(el, blocker) {
    if (!blocker) return "it is off screen or has no size";
    if (dom.holds(blocker, el) && hasVeil(blocker)) {
      const { x, y } = boxes.centre(dom.rect(el));
      const point = window === top ? `. A click at x=${Math.round(x)}, y=${Math.round(y)} goes to that box` : "";
      return `the box around it lies over it${point}`;
    }
    if (dom.holds(blocker, el)) return "it is clipped, inert or takes no pointer events";
    // A calendar says more than one of its days.
    const apart = dom.lineage(blocker).filter((around) => !dom.holds(around, el));
    const layer = apart.find((around) => /absolute|fixed/.test(getComputedStyle(around).position));
    return `it is covered by ${model.label(layer ?? blocker)}`;
  }

  /**
   * A given point, within an element or the viewport.
   * @param {Element | null} el
   * @param {number} dx
   * @param {number} dy
   * @returns {Spot}
   */
  function atPoint(el, dx, dy) {
    if (el) revealing.element(el, "nearest");
    const box = el ? dom.rect(el) : new DOMRect(0, 0, innerWidth, innerHeight);
    if (dx < 0 || dy < 0 || dx > box.width || dy > box.height) {
      throw new Refused(
        "invalid_argument",
        `the point is outside it: it measures ${Math.round(box.width)} by ${Math.round(box.height)} px`,
      );
    }
    const x = box.left + dx;
    const y = box.top + dy;
    const hit = dom.at(x, y);
    if (!hit) throw new Refused("target_covered", "that point is off screen. Scroll first");
    if (el && !dom.holds(el, hit)) {
      throw new Refused("target_covered", `that point is covered by ${model.label(hit)}`, { retry: true });
    }
    if (dom.is(hit, "iframe, frame")) {
      throw new Refused("unsupported", "that point is in a frame. Use a target inside the frame");
    }
    return { x, y, hit };
  }

  /**
   * Whether Chrome itself keeps clicks from it, which it does not for `aria-disabled`.
   * @param {Element} el
   */
  const isNativelyDisabled = (el) => Boolean(dom.closest(el, ":is(button, input, select, textarea):disabled"));

  /** @param {Element} el */
  function requireEnabled(el) {
    const control = el instanceof HTMLLabelElement ? (el.control ?? el) : el;
    const isDeclared = dom.lineage(control).some((around) => dom.attr(around, "aria-disabled") === "true");
    if (isDeclared || isNativelyDisabled(control)) {
      throw new Refused("target_disabled", "it is disabled. Something else on the page must come first", {
        retry: true,
      });
    }
  }

  return {
    at,
    atPoint,
    atText,
    reach,
    isConcealed,
    isNativelyDisabled,
    requireEnabled,
    /** @param {Element} el */
    reachable: (el) => Boolean(findSpot(el).spot),
  };
})();
