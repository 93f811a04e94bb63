// From text as it reads to its place in the DOM.
/* global Refused, dom, typography, walk */
/* exported textRanges */
const textRanges = (() => {
  /** What a reading leaves out of a word, such as a soft hyphen. */
  const UNSEEN = "[\\u00ad\\u200b-\\u200f\\u2060\\ufeff]*";
  const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

  /** @typedef {{text: string, pieces: {node: Text, start: number}[]}} Spelt */
  /** @typedef {{start: number, end: number}} Span */

  /**
   * The visible text of the block around a node, with a newline between lines.
   * @param {Node} node
   * @returns {Spelt}
   */
  function spell(node) {
    const around = dom.lineage(node instanceof Element ? node : dom.parent(node));
    const block = around.find((el) => !/^(inline|contents|ruby)/.test(getComputedStyle(el).display));
    const runs = walk.survey(block).runs.flatMap(({ node: own, line }) => (own ? { own, line } : []));
    let text = "";
    const pieces = [];
    for (const [index, { own, line }] of runs.entries()) {
      if (index && line !== runs[index - 1].line) text += "\n";
      pieces.push({ node: own, start: text.length });
      text += own.data.replaceAll("\n", " ");
    }
    return { text, pieces };
  }

  /**
   * @param {Spelt} spelt
   * @param {Span} span
   */
  function rangeOf({ pieces }, { start, end }) {
    const first = pieces.findLast((piece) => piece.start <= start) ?? pieces[0];
    const last = pieces.findLast((piece) => piece.start < end) ?? first;
    const range = new Range();
    range.setStart(first.node, Math.min(start - first.start, first.node.length));
    range.setEnd(last.node, Math.min(end - last.start, last.node.length));
    return range;
  }

  /**
   * Where a text stands in another. Its own case beats any case, and whole words beat parts of words.
   * @param {string} wanted
   * @param {string} text
   * @param {(span: Span) => boolean} [counts]
   * @returns {Span[]}
   */
  function spansOf(wanted, text, counts = () => true) {
    const pattern = typography.patternOf(wanted, UNSEEN);
    const isInsideWord = (/** @type {number} */ at) => at > 0 && /^[\p{Cased}\d]{2}/u.test(text.slice(at - 1, at + 1));
    const [sameCase, anyCase] = ["g", "gi"].map((flags) =>
      Array.from(text.matchAll(new RegExp(pattern, flags)), ({ 0: match, index }) => ({
        start: index,
        end: index + match.length,
      })).filter(counts),
    );
    const isWhole = (/** @type {Span} */ { start, end }) => !isInsideWord(start) && !isInsideWord(end);
    return [sameCase.filter(isWhole), anyCase.filter(isWhole), sameCase].find((spans) => spans.length) ?? anyCase;
  }

  /**
   * The places of a text that start in an element's own text. Those in elements inside it are targets of their own.
   * @param {Element} el
   * @param {string} wanted
   */
  function find(el, wanted) {
    const spelt = spell(el);
    const ownerOf = (/** @type {Span} */ { start }) => {
      const piece = spelt.pieces.findLast((each) => each.start <= start);
      return piece ? dom.parent(piece.node) : null;
    };
    const own = spansOf(wanted, spelt.text, (span) => ownerOf(span) === el);
    const spans = own.length ? own : spansOf(wanted, spelt.text, (span) => dom.holds(el, ownerOf(span)));
    return spans.map((span) => rangeOf(spelt, span));
  }

  /**
   * @template T
   * @param {T[]} places of a text in one element
   */
  function onlyOne(places) {
    if (places.length === 1) return places[0];
    if (!places.length) throw new Refused("target_not_found", "that text has just changed", { retry: true });
    throw new Refused("ambiguous_target", `that text stands there ${places.length} times. Give more of it`);
  }

  /**
   * The word that a double click at an offset selects. At the end of a line, that is the last one.
   * @param {string} text
   * @param {number} offset
   * @returns {Span}
   */
  function wordAt(text, offset) {
    const isAtLineEnd = offset > 0 && (text[offset] ?? "\n") === "\n" && text[offset - 1] !== "\n";
    // Unlike the standard's rules, Chrome's break a word at a full stop or a colon between letters.
    const broken = text.replace(/(?<=\p{L})[.:](?=\p{L})/gu, "!");
    const word = WORDS.segment(broken).containing(isAtLineEnd ? offset - 1 : offset);
    return word ? { start: word.index, end: word.index + word.segment.length } : { start: offset, end: offset };
  }

  /**
   * @param {Node} node
   * @param {number} offset
   * @returns {Range | undefined}
   */
  function wordAround(node, offset) {
    const spelt = spell(node);
    const piece = spelt.pieces.find((each) => each.node === node);
    return piece && rangeOf(spelt, wordAt(spelt.text, piece.start + offset));
  }

  return { find, spansOf, onlyOne, wordAt, wordAround };
})();
