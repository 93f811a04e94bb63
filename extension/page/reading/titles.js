// The headings that a control stands under. They tell which record a pane shows, and so which its one Delete would delete.
/* global dom, roles */
/* exported titles */

/**
 * @typedef {object} Title the first heading of a box
 * @property {string} name
 * @property {WeakRef<Element>} element
 */
const titles = (() => {
  /** Their headings say nothing of what is outside, nor the page's headings of what is in them. */
  const APART = new Set("alertdialog banner complementary contentinfo dialog navigation search".split(" "));
  /** "Inbox (3)", "24:59" and "3 min ago" change while the record stays. */
  const TICKING = /\(\d+\)|(?<!\d)\d+(?:(?::\d\d)+| ?\p{L}+\.? ago)/gu;

  /** @param {Title} title */
  const steady = ({ name }) => name.replace(TICKING, "").trim();

  /** @param {Place} place */
  const isApart = ({ node }) => APART.has(node?.role ?? "");

  /**
   * One card's heading is not that of its list.
   * @param {Place} place
   */
  const isOneOfSeveral = ({ el, row }) =>
    row?.el === el && [dom.before(el), dom.after(el)].some((other) => other && dom.find(other, roles.HEADINGS));

  /**
   * @param {Exposed[]} shown
   * @returns {Map<Place, {title: Title, index: number}>} by box: its first heading, and where that is in `shown`
   */
  function byBox(shown) {
    const titled = new Map();
    for (const [index, { el, node, place }] of shown.entries()) {
      if (node.role !== "heading" || !node.name) continue;
      const title = { name: node.name, element: new WeakRef(el) };
      for (let box = place.outer; box && box.el !== document.body && !titled.has(box); box = box.outer) {
        titled.set(box, { title, index });
        if (isApart(box) || isOneOfSeveral(box)) break;
      }
    }
    return titled;
  }

  /**
   * For each element of a reading, the titles of the boxes around it, if it is a control.
   * @param {Exposed[]} shown
   * @returns {Title[][]}
   */
  function over(shown) {
    const titled = byBox(shown);
    return shown.map(({ node, place }, index) => {
      /** @type {Title[]} */
      const found = [];
      for (let box = node.control ? place.outer : null; box; box = isApart(box) ? null : box.outer) {
        const heading = titled.get(box);
        if (!heading || heading.title === found.at(-1)) continue;
        // A toolbar may stand above its record's heading. A field above a heading is a search box, over its results.
        if (heading.index < index || node.role === "button") found.push(heading.title);
      }
      return found;
    });
  }

  /**
   * @param {Title[]} some
   * @param {Title[]} others
   */
  const notAmong = (some, others) =>
    some.filter((title) => !others.some((other) => other.name === title.name || steady(other) === steady(title)));

  /**
   * The title that has given way to another, and that other. One that is only put away, as a carousel's slide is, has not.
   * @param {Title[]} [was]
   * @param {Title[]} [now]
   * @returns {{old: Title, fresh: Title} | undefined}
   */
  function replacement(was = [], now = []) {
    const [fresh] = notAmong(now, was);
    if (!fresh) return undefined;
    const old = notAmong(was, now).find(({ element }) => {
      const el = element.deref();
      return !el?.isConnected || now.some((title) => title.element.deref() === el);
    });
    return old && { old, fresh };
  }

  /**
   * A pane that is emptied while it loads keeps its old titles, or it would match whatever it shows next.
   * @param {Title[]} [was]
   * @param {Title[]} [now]
   */
  const toKeep = (was = [], now = []) => (now.length < was.length && !notAmong(now, was).length ? was : now);

  return { over, replacement, toKeep };
})();
