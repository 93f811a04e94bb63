// An element's ARIA role, as Chromium computes it, for the roles that a reading uses.
/* global dom */
/* exported roles */
const roles = (() => {
  /** @param {string} words */
  const set = (words) => new Set(words.split(" "));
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
  /** Roles that bmcp gives, which a page may not claim. */
  const RESERVED = set("clickable scrollable iframe");
  const SYNONYMS = new Map([
    ["img", "image"],
    ["directory", "list"],
    ["doc-backlink", "link"],
    ["doc-biblioref", "link"],
    ["doc-glossref", "link"],
    ["doc-noteref", "link"],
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
  const TYPES_WITH_SUGGESTIONS = set("text search email tel url");
  const MAX_HEADERS_IN_ROW = 50;

  /** @param {HTMLTableElement} table */
  function hasHeaderCell(table) {
    for (const section of table.children) {
      for (let row = dom.child(section, "tr"); row; row = dom.after(row)) {
        if (dom.child(row, "th")) return true;
      }
    }
    return false;
  }

  /**
   * Tables that only place things, as in emails and older sites, read better as plain text.
   * @param {HTMLTableElement} table
   */
  function holdsData(table) {
    if (table.caption || table.tHead || table.summary || hasHeaderCell(table)) return true;
    const rows = [...table.rows];
    if (rows.length < 2 || dom.find(table, "table, h1, h2, h3, form, iframe")) return false;
    const rowsWithColumns = rows.filter((row) => row.cells.length > 1);
    return rowsWithColumns.length > rows.length / 2;
  }

  /**
   * Most pages leave out `scope`. A header that data follows in its row then heads that row.
   * @param {Element} header
   */
  function headsRow(header) {
    if (dom.is(header, "[scope=row]")) return true;
    if (dom.is(header, "[scope=col], thead *")) return false;
    let cell = dom.after(header);
    for (let passed = 0; cell && passed < MAX_HEADERS_IN_ROW; passed++) {
      if (dom.tag(cell) === "td") return true;
      cell = dom.after(cell);
    }
    return false;
  }

  /**
   * @param {Element} el
   * @param {"tr" | "td" | "th"} tag
   * @param {string} table
   */
  function ofTablePart(el, tag, table) {
    if (!table) return "";
    if (tag === "tr") return "row";
    if (tag === "td") return table === "table" ? "cell" : "gridcell";
    return headsRow(el) ? "rowheader" : "columnheader";
  }

  /** @param {HTMLInputElement} input */
  function ofInput({ type, list }) {
    if (list && TYPES_WITH_SUGGESTIONS.has(type)) return "combobox";
    return BY_TYPE[type] ?? "textbox";
  }

  /** @param {Element} el */
  const hasHref = (el) => dom.attr(el, "href") !== null || dom.attr(el, "xlink:href") !== null;
  /** @param {Element} el */
  const showsManyOptions = (el) => el instanceof HTMLSelectElement && (el.multiple || el.size > 1);
  /** @param {Element} image */
  const isDecorative = (image) => dom.attr(image, "alt") === "" && !dom.is(image, LABELLED);

  /**
   * @param {Element} el
   * @param {string} tag
   * @param {string} table the role of the table around it, if one shows
   */
  function implicit(el, tag, table) {
    switch (tag) {
      case "a":
      case "area":
        return hasHref(el) ? "link" : "";
      case "input":
        return ofInput(/** @type {HTMLInputElement} */ (el));
      case "select":
        return showsManyOptions(el) ? "listbox" : "combobox";
      case "img":
        return isDecorative(el) ? "" : "image";
      case "svg":
        return dom.is(el, LABELLED) || dom.child(el, "title") ? "image" : "";
      case "header":
        return dom.closest(el, SECTIONS) ? "" : "banner";
      case "footer":
        return dom.closest(el, SECTIONS) ? "" : "contentinfo";
      case "section":
        return dom.is(el, LABELLED) ? "region" : "";
      case "summary":
        return dom.is(el, "details > summary:first-of-type") ? "button" : "";
      case "object":
        return el instanceof HTMLObjectElement && el.contentWindow ? "iframe" : "";
      case "table":
        return el instanceof HTMLTableElement && holdsData(el) ? "table" : "";
      case "tr":
      case "td":
      case "th":
        return ofTablePart(el, tag, table);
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
      if (RESERVED.has(role)) continue;
      if (CONTROLS.has(role) || CONTAINERS.has(role) || CELLS.has(role) || OTHERS.has(role)) return role;
      if (PLAIN.has(role)) return CONTROLS.has(native) ? native : ""; // what takes focus cannot shed its role
    }
    return native;
  }

  return { of, CONTROLS, CONTAINERS, CELLS, NAMED_BY_CONTENT };
})();
