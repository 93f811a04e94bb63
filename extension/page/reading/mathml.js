// MathML as one TeX-like line.
/* global chars, dom */
/* exported mathml */
const mathml = (() => {
  const MAX_DEPTH = 100;
  const UNSHOWN = new Set(["annotation", "annotation-xml", "mphantom"]);
  const ACCENTS = new Map(Object.entries({ "^": "hat", ˆ: "hat", "¯": "bar", "‾": "bar", ˉ: "bar", "~": "tilde" }));
  ACCENTS.set("→", "vec").set("\u20d7", "vec").set("˙", "dot");

  /** @param {string} base */
  const grouped = (base) => (/^(.|\w+|\(.*\))$/su.test(base) ? base : `{${base}}`);

  /** @type {(parts: string[]) => string} */
  const withBoth = ([base = "", below, above]) => `${grouped(base)}_{${below}}^{${above}}`;

  /**
   * Pairs of a subscript and a superscript.
   * @param {string[]} scripts
   */
  const inPairs = (scripts) => scripts.map((script, index) => script && `${"_^"[index % 2]}{${script}}`).join("");

  /**
   * From the lines of an element's children.
   * @type {Map<string, (parts: string[], el: Element) => string>}
   */
  const LAYOUTS = new Map(
    Object.entries({
      mfrac: ([above, below], el) =>
        parseFloat(dom.attr(el, "linethickness") ?? "") === 0
          ? `{${above} \\atop ${below}}`
          : `\\frac{${above}}{${below}}`,
      msqrt: (parts) => `\\sqrt{${parts.join("")}}`,
      mroot: ([base, degree]) => `\\sqrt[${degree}]{${base}}`,
      msup: ([base = "", above]) => `${grouped(base)}^{${above}}`,
      msub: ([base = "", below]) => `${grouped(base)}_{${below}}`,
      msubsup: withBoth,
      munderover: withBoth,
      munder: ([base, below]) => `\\underset{${below}}{${base}}`,
      mover: ([base, above]) => `\\${ACCENTS.get(above) ?? `overset{${above}}`}{${base}}`,
      mmultiscripts([base = "", ...scripts], el) {
        const split = [...el.children].slice(1).findIndex((child) => dom.tag(child) === "mprescripts");
        if (split < 0) return grouped(base) + inPairs(scripts);
        return `{}${inPairs(scripts.slice(split + 1))}${grouped(base)}${inPairs(scripts.slice(0, split))}`;
      },
      mtable: (rows) => `\\begin{matrix}${rows.join(" \\\\ ")}\\end{matrix}`,
      mtr: (cells) => cells.join(" & "),
      mfenced: (parts, el) =>
        `${dom.attr(el, "open")?.[0] ?? "("}${parts.join(",")}${dom.attr(el, "close")?.[0] ?? ")"}`,
      menclose: (parts, el) =>
        `\\${/strike/.test(dom.attr(el, "notation") ?? "") ? "cancel" : "boxed"}{${parts.join("")}}`,
      mspace: () => " ",
      semantics: ([shown = ""]) => shown,
      maction: ([shown = ""]) => shown,
    }),
  );

  /**
   * @param {Element} el
   * @param {(text: Text) => boolean} counts
   * @returns {string}
   */
  function lineOf(el, counts, depth = 0) {
    const tag = dom.tag(el);
    if (UNSHOWN.has(tag) || depth > MAX_DEPTH) return "";
    const layout = LAYOUTS.get(tag);
    const inner = (/** @type {Element} */ child) => lineOf(child, counts, depth + 1);
    if (layout) return layout([...el.children].map(inner), el);
    const pieces = dom.children(el).map((child) => {
      if (child instanceof Element) return inner(child);
      return child instanceof Text && counts(child) && child.data.trim() ? chars.clean(child.data) : "";
    });
    const text = pieces.join("");
    // So that "sin" and "x" do not read as one name.
    return tag === "mi" && /^\p{L}{2,}$/u.test(text) ? ` ${text} ` : text;
  }

  return { lineOf };
})();
