// An element's ARIA role, as Chromium computes it, for the roles that a reading uses.
/* global dom */
/* exported roles */
const roles = (() => {
  const set = (/** @type {string} */ words) => new Set(words.split(" "));
  const CONTROLS = set(
    "button checkbox clickable combobox link menuitem menuitemcheckbox menuitemradio option radio searchbox slider " +
      "spinbutton switch tab textbox treeitem",
  );
  /** Regions to scope to. Their refs stay whatever they come to hold. */
  const CONTAINERS = set(
    "alert alertdialog application article banner complementary contentinfo dialog feed figure form grid group iframe " +
      "list listbox log main menu menubar navigation radiogroup region scrollable search status table tablist tabpanel " +
      "toolbar tooltip tree treegrid",
  );
  const CELLS = set("cell columnheader gridcell rowheader");
  const OTHERS = set("heading image listitem meter progressbar row blockquote deletion");
  /** Valid roles that a reading shows as plain text. */
  const PLAIN = set(
    "caption code definition document emphasis generic insertion mark marquee math none note paragraph presentation " +
      "rowgroup scrollbar separator strong subscript superscript term time timer",
  );
  const NAMED_BY_CONTENT = set(
    "button cell checkbox clickable columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option " +
      "radio rowheader switch tab treeitem",
  );
  const SYNONYMS = new Map([
    ["img", "image"],
    ["directory", "list"],
    ...["backlink", "biblioref", "glossref", "noteref"].map((kind) => /** @type {const} */ ([`doc-${kind}`, "link"])),
  ]);
  /** @type {Map<string, string>} */
  const BY_TAG = new Map(
    Object.entries({
      article: "article",
      aside: "complementary",
      blockquote: "blockquote",
      button: "button",
      canvas: "image",
      del: "deletion",
      dialog: "dialog",
      fieldset: "group",
      figure: "figure",
      form: "form",
      frame: "iframe",
      iframe: "iframe",
      li: "listitem",
      main: "main",
      menu: "list",
      meter: "meter",
      nav: "navigation",
      ol: "list",
      output: "status",
      progress: "progressbar",
      s: "deletion",
      search: "search",
      textarea: "textbox",
      ul: "list",
      h1: "heading",
      h2: "heading",
      h3: "heading",
      h4: "heading",
      h5: "heading",
      h6: "heading",
      audio: "audio",
      video: "video",
      pre: "pre",
      details: "group",
    }),
  );
  /** @type {Record<string, string>} */
  const BY_TYPE = {
    button: "button",
    file: "button",
    image: "button",
    reset: "button",
    submit: "button",
    checkbox: "checkbox",
    number: "spinbutton",
    radio: "radio",
    range: "slider",
    search: "searchbox",
  };
  const SECTIONS =
    "article, aside, main, nav, section, [role=article], [role=complementary], [role=main], [role=navigation]";
  const LABELLED = "[aria-label], [aria-labelledby], [title]";

  /**
   * Tables that only place things read better as plain text.
   * @param {HTMLTableElement} table
   */
  function holdsData(table) {
    const { rows } = table;
    if (table.caption || table.tHead || table.summary) return true;
    if (dom.find(table, ":scope > * > tr > th")) return true;
    if (rows.length < 2 || dom.find(table, "table, h1, h2, h3, form, iframe")) return false;
    return Array.prototype.filter.call(rows, (row) => row.cells.length > 1).length > rows.length / 2;
  }

  /**
   * @param {Element} el
   * @param {string} tag
   * @param {string} table the role of the table around it, if one shows
   */
  function implicit(el, tag, table) {
    switch (tag) {
      case "a":
      case "area":
        return dom.attr(el, "href") !== null || dom.attr(el, "xlink:href") !== null ? "link" : "";
      case "input": {
        const { type, list } = /** @type {HTMLInputElement} */ (el);
        return list && /^(text|search|email|tel|url)$/.test(type) ? "combobox" : (BY_TYPE[type] ?? "textbox");
      }
      case "select":
        return el instanceof HTMLSelectElement && (el.multiple || el.size > 1) ? "listbox" : "combobox";
      case "img":
        return dom.attr(el, "alt") === "" && !dom.is(el, LABELLED) ? "" : "image";
      case "svg":
        return dom.is(el, LABELLED) || dom.find(el, ":scope > title") ? "image" : "";
      case "header":
      case "footer":
        return dom.closest(el, SECTIONS) ? "" : tag === "header" ? "banner" : "contentinfo";
      case "section":
        return dom.is(el, LABELLED) ? "region" : "";
      case "summary":
        return dom.is(el, "details > summary:first-of-type") ? "button" : "";
      case "object":
        return el instanceof HTMLObjectElement && el.contentWindow ? "iframe" : "";
      case "table":
        return el instanceof HTMLTableElement && holdsData(el) ? "table" : "";
      case "tr":
        return table && "row";
      case "td":
        return table && (table === "table" ? "cell" : "gridcell");
      case "th":
        return (
          table && (dom.is(el, "[scope=row], :not([scope=col], thead *):has(~ td)") ? "rowheader" : "columnheader")
        );
    }
    return BY_TAG.get(tag) ?? "";
  }

  /**
   * The role, or "" for an element that is only its content.
   * @param {Element} el
   */
  function of(el, tag = dom.tag(el), table = "", declared = dom.attr(el, "role")) {
    const native = implicit(el, tag, table);
    if (!declared || native === "iframe") return native;
    for (const word of declared.toLowerCase().split(/\s+/)) {
      const role = SYNONYMS.get(word) ?? word;
      if (role === "clickable" || role === "scrollable" || role === "iframe") continue; // bmcp's own words
      if (CONTROLS.has(role) || CONTAINERS.has(role) || CELLS.has(role) || OTHERS.has(role)) return role;
      if (PLAIN.has(role)) return CONTROLS.has(native) ? native : ""; // what takes focus cannot shed its role
    }
    return native;
  }

  return { of, CONTROLS, CONTAINERS, CELLS, NAMED_BY_CONTENT };
})();
