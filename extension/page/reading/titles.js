// The headings that a control stands under. They tell which record a pane shows, and so which its one Delete would delete.
/* global dom */
/* exported titles */

/**
 * @typedef {object} Title a heading
 * @property {string} name
 * @property {WeakRef<Element>} element
 * @typedef {{title: Title, boxes: Place[]}} Reach the boxes in which a heading is over what follows it
 * @typedef {{title: Title, index: number, isOfPart: boolean}} Heading its place in the reading, and whether it is in a section of the box
 */
const titles = (() => {
  /** The page's headings say nothing of the controls in these. */
  const APART = new Set("alertdialog banner complementary contentinfo dialog navigation search".split(" "));
  /** A heading in one of these says nothing of what is outside. A pane's own header may count as a banner. */
  const CLOSED = new Set("alert alertdialog complementary contentinfo dialog main navigation search status".split(" "));
  /** Numbers that count or measure, and name no record as those of "Order 12", "12 Main Street" and "Release 1.2" do. */
  const MEASURES = [
    /\(\d{1,3}\)/gu, // "Inbox (3)"
    /^[\d,.]+ (?=\p{Ll})/gu, // "12 results"
    /\p{Sc} ?[\d,.]+|(?<![\d,.])[\d,.]+ ?[%\p{Sc}]/gu, // "$64.10", "42%"
    /(?<!\d)\d+ ?\p{L}+\.? ago/gu,
  ];
  /** Nothing, "1,204" or "24:59". A phone number, a date or an address may name a record. */
  const FIGURE = /^[-+\p{Sc}]{0,2}(?:\d{1,3}(?:,\d{3})*(?:\.\d+)?%?|\d\d?(?::\d\d)+)?$/u;
  /** "Loading…" stands in for a record. Longer words before the dots are a title that was cut. */
  const STAND_IN = /^\p{sc=Latin}+(?: \p{sc=Latin}+)?(?:…|\.\.\.)$/u;
  const LEADS_SOMEWHERE = "[href]:not([href=''], [href='#'], [href^='javascript:'])";
  /** @type {Title[]} */
  const NONE = [];

  /** @param {Title} title */
  const steady = ({ name }) => MEASURES.reduce((text, measure) => text.replace(measure, ""), name).trim();

  /**
   * One card's heading is not that of its list.
   * @param {Place} box
   * @param {Element} heading
   */
  function isOneOfSeveral({ el, row }, heading) {
    const peer = dom.is(heading, "[role]") ? "[role=heading]" : dom.tag(heading);
    return row?.el === el && [dom.before(el), dom.after(el)].some((other) => other && dom.find(other, peer));
  }

  /**
   * @param {Exposed[]} shown
   * @returns {{reach: Map<Exposed, Reach>, first: Map<Place, Heading>}} for each heading, and each box's first heading
   */
  function headingsIn(shown) {
    const reach = new Map();
    const first = new Map();
    for (const [index, exposed] of shown.entries()) {
      const { el, node, place } = exposed;
      const { role, name = "" } = node;
      if (role !== "heading" || FIGURE.test(name) || STAND_IN.test(name)) continue;
      const title = { name, element: new WeakRef(el) };
      /** @type {Place[]} */
      const boxes = [];
      reach.set(exposed, { title, boxes });
      let isOfPart = false;
      for (let box = place.outer; box; box = box.outer) {
        if (!isOfPart) boxes.push(box);
        if (first.has(box)) break;
        first.set(box, { title, index, isOfPart });
        if (CLOSED.has(box.node?.role ?? "") || isOneOfSeveral(box, el)) break;
        isOfPart ||= box.tag === "section" || box.tag === "article";
      }
    }
    return { reach, first };
  }

  /**
   * A link says where it leads, and a row which item it is.
   * @param {Exposed} exposed
   * @param {Placement} placement
   */
  function needsTitles({ el, node }, { row, knownBy }) {
    if (!node.control || (knownBy && knownBy !== "shape" && row?.text?.length)) return false;
    return node.role !== "link" || !dom.is(el, LEADS_SOMEWHERE);
  }

  /**
   * For each element of a reading, the headings of the boxes around it: the first in each, and the last of each level before it.
   * @param {Exposed[]} shown
   * @param {Placement[]} placements
   * @returns {Title[][]}
   */
  function over(shown, placements) {
    const { reach, first } = headingsIn(shown);
    /** @type {Map<Place, Map<unknown, Title>>} */
    const last = new Map();
    const byLine = new Map(reach.entries().map(([{ place }, heading]) => [place.start, heading]));
    return shown.map((exposed, index) => {
      const { node, place } = exposed;
      const own = reach.get(exposed);
      own?.boxes.forEach((box) => last.set(box, (last.get(box) ?? new Map()).set(node.attrs?.level, own.title)));
      if (!reach.size || !needsTitles(exposed, placements[index])) return NONE;
      /** @type {Set<Title>} */
      const found = new Set();
      const next = node.role === "button" ? byLine.get(place.end) : undefined;
      for (let box = place.outer; box; box = box.outer) {
        for (const nearest of last.get(box)?.values() ?? []) found.add(nearest);
        const heading = first.get(box);
        // A toolbar may stand above its record's heading. A field above a heading is a search box, over its results.
        const mayGovern = heading && (heading.index < index || node.role === "button");
        // Another section's heading, such as a page's rotating motto, counts only for a control that has none nearer.
        if (mayGovern && !(heading.isOfPart && found.size)) found.add(heading.title);
        if (next?.boxes.includes(box)) found.add(next.title);
        if (APART.has(box.node?.role ?? "")) break;
      }
      return [...found];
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
