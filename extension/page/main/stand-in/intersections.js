// What an IntersectionObserver would report. The rest of its stand-in is in observers.js.
(() => {
  if (!document.hidden) return;
  const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

  /**
   * It is inside out if they do not meet.
   * @param {Box} a
   * @param {Box} b
   * @returns {Box}
   */
  const overlap = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  /** @param {Box} box */
  const asRect = ({ left, top, right, bottom }) => new DOMRectReadOnly(left, top, right - left, bottom - top);

  /**
   * Where a box lets its content show.
   * @param {Element} el
   * @returns {Box}
   */
  function clipOf(el) {
    const { overflowX, overflowY, display } = getComputedStyle(el);
    const isClipless = (overflowX === "visible" && overflowY === "visible") || /^(inline|contents)$/.test(display);
    // Their overflow is the viewport's.
    if (isClipless || el === document.body || el === document.documentElement) return EVERYWHERE;
    const rect = el.getBoundingClientRect();
    const left = rect.left + el.clientLeft;
    const top = rect.top + el.clientTop;
    return {
      ...EVERYWHERE,
      ...(overflowX !== "visible" && { left, right: left + el.clientWidth }),
      ...(overflowY !== "visible" && { top, bottom: top + el.clientHeight }),
    };
  }

  /**
   * A positioned box escapes the clips of those that do not position it.
   * @param {Element} el
   * @returns {Element | null}
   */
  function containerOf(el) {
    if (el instanceof HTMLElement && /absolute|fixed/.test(getComputedStyle(el).position)) return el.offsetParent;
    const parent = el.assignedSlot ?? el.parentNode;
    if (parent instanceof ShadowRoot) return parent.host;
    return parent instanceof Element ? parent : null;
  }

  /**
   * The clips between an element and a root, or null if it is not inside the root.
   * @param {Element} target
   * @param {Element | null} root
   * @param {Map<Element, {clip: Box, container: Element | null}>} cache
   */
  function clipBetween(target, root, cache) {
    let clip = EVERYWHERE;
    let box = containerOf(target);
    while (box && box !== root) {
      const known = cache.get(box) ?? { clip: clipOf(box), container: containerOf(box) };
      cache.set(box, known);
      clip = overlap(clip, known.clip);
      box = known.container;
    }
    return box === root ? clip : null;
  }

  /**
   * @param {Element | null} root
   * @param {string} margin four lengths, in px or percent
   */
  function boundsOf(root, margin) {
    const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
    const box = asRect(
      root ? overlap(root.getBoundingClientRect(), clipOf(root)) : new DOMRect(0, 0, clientWidth, clientHeight),
    );
    const [top, right, bottom, left] = margin.split(" ").map((length, side) => {
      const whole = side % 2 ? box.width : box.height;
      return length.endsWith("%") ? (parseFloat(length) * whole) / 100 : parseFloat(length);
    });
    return asRect({ left: box.left - left, top: box.top - top, right: box.right + right, bottom: box.bottom + bottom });
  }

  /**
   * @param {Element} target
   * @param {IntersectionObserver} observer
   * @param {Map<Element, any>} cache
   */
  function measure(target, observer, cache) {
    const root = observer.root instanceof Element ? observer.root : null;
    const rootBounds = boundsOf(root, observer.rootMargin);
    const boundingClientRect = target.getBoundingClientRect();
    const clip = target.getClientRects().length ? clipBetween(target, root, cache) : null;
    const shared = clip && overlap(overlap(boundingClientRect, clip), rootBounds);
    // Touching counts, which is how a sentinel of no height is seen.
    const meets = shared && shared.right >= shared.left && shared.bottom >= shared.top;
    const intersectionRect = meets ? asRect(shared) : new DOMRectReadOnly();
    const area = boundingClientRect.width * boundingClientRect.height;
    const intersectionRatio = area ? (intersectionRect.width * intersectionRect.height) / area : Number(Boolean(meets));
    const isIntersecting = Boolean(meets) && intersectionRatio >= observer.thresholds[0];
    const entry = { target, time: performance.now(), isVisible: false, isIntersecting, intersectionRatio };
    return Object.setPrototypeOf(
      { ...entry, intersectionRect, boundingClientRect, rootBounds },
      IntersectionObserverEntry.prototype,
    );
  }

  /**
   * @param {IntersectionObserverEntry} entry
   * @param {IntersectionObserver} observer
   */
  const thresholdsPassed = ({ isIntersecting, intersectionRatio }, { thresholds }) =>
    isIntersecting ? thresholds.filter((threshold) => threshold <= intersectionRatio).length : 0;

  /**
   * @param {IntersectionObserverEntry} a
   * @param {IntersectionObserverEntry} b
   * @param {IntersectionObserver} observer
   */
  const isSame = (a, b, observer) => thresholdsPassed(a, observer) === thresholdsPassed(b, observer);

  const detail = { name: "IntersectionObserver", eventType: "bmcp-intersections", kind: { measure, isSame } };
  dispatchEvent(new CustomEvent("bmcp-observer", { detail }));
})();
