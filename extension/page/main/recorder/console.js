// Keeping what a page logs and throws, for `read_console`. It stays in the page until a call that may inspect asks.
(() => {
  if (!dispatchEvent(new CustomEvent("bmcp-console", { cancelable: true }))) return;
  /** Of each level. The first are kept too, since they are often the cause of the rest. */
  const KEPT = { all: 200, first: 30 };
  const TEXT_CHARS = 1500;
  /** Between arguments, so that the worker can mask one that follows a secret's name. */
  const BETWEEN = "\x1f";
  const ITEMS = 12;
  const DEPTH = 3;
  /** @type {Record<string, ConsoleEntry["level"]>} */
  const LEVELS = {
    error: "error",
    assert: "error",
    warn: "warn",
    log: "info",
    info: "info",
    debug: "info",
    table: "info",
    dir: "info",
    trace: "info",
  };
  const since = document.readyState === "loading" && !document.scripts.length ? undefined : Date.now();

  /** By what they say, so that repeats are counted. */
  const newShelf = () => ({ first: new Map(), last: new Map() });
  const shelves = { error: newShelf(), warn: newShelf(), info: newShelf() };
  let dropped = 0;

  /**
   * No getter of the page's is run.
   * @param {object} value
   * @param {number} depth
   */
  function showObject(value, depth) {
    const isList = Array.isArray(value);
    const shown = [];
    for (const key of isList ? value.keys() : Object.keys(value)) {
      if (shown.length === ITEMS) return isList ? `[${shown.join(", ")}, …]` : `{${shown.join(", ")}, …}`;
      const own = Object.getOwnPropertyDescriptor(value, key);
      const item = own?.get ? "(getter)" : show(own?.value, depth + 1);
      shown.push(isList ? item : `${String(key).slice(0, 100)}: ${item}`);
    }
    return isList ? `[${shown.join(", ")}]` : `{${shown.join(", ")}}`;
  }

  /**
   * @param {unknown} value
   * @returns {string}
   */
  function show(value, depth = 0) {
    if (typeof value === "string") return depth ? JSON.stringify(value.slice(0, TEXT_CHARS)) : value;
    if (typeof value === "function") return "(function)";
    if (typeof value !== "object" || value === null) return String(value);
    if (value instanceof Error && value.cause && depth < DEPTH) {
      return `${value} (cause: ${show(value.cause, depth + 1)})`;
    }
    if ([Error, Date, RegExp, URL].some((type) => value instanceof type)) return String(value);
    if (value instanceof Element) return `<${value.localName}>`;
    if (value instanceof Response) return `Response ${value.status} ${value.url}`;
    if (ArrayBuffer.isView(value) || depth >= DEPTH) return Array.isArray(value) ? "[…]" : "{…}";
    if (value instanceof Map || value instanceof Set) {
      const items = Iterator.from(/** @type {Iterable<any>} */ (value))
        .take(ITEMS + 1)
        .toArray();
      return showObject(value instanceof Map ? Object.fromEntries(items) : items, depth);
    }
    return showObject(value, depth);
  }

  /**
   * As the console joins them, with `%s` and its like filled in.
   * @param {unknown[]} args
   */
  function format([first, ...rest]) {
    const fill = (/** @type {string} */ slot) => {
      if (!rest.length) return slot;
      const value = rest.shift();
      return slot === "%c" ? "" : show(value).slice(0, TEXT_CHARS + 1);
    };
    const start = show(first).slice(0, TEXT_CHARS + 1);
    const filled = typeof first === "string" ? start.replace(/%[sdifoOc]/g, fill) : start;
    return [filled, ...rest.slice(0, ITEMS).map((value) => show(value).slice(0, TEXT_CHARS + 1))].join(BETWEEN);
  }

  /**
   * The first place in a stack that is the page's own.
   * @param {unknown} stack
   */
  const sourceIn = (stack) => /^\s+at (?:.*?\()?(https?:\/\/\S+?:\d+:\d+)/m.exec(String(stack).slice(-4000))?.[1] ?? "";

  /**
   * @param {Pick<ConsoleEntry, "level" | "cause">} sort
   * @param {string} whole
   * @param {() => string} findSource which is slow, and not asked of a repeat
   */
  function keep({ level, cause }, whole, findSource) {
    const { first, last } = shelves[level];
    const key = JSON.stringify([cause, whole.slice(0, TEXT_CHARS)]);
    const known = first.get(key) ?? last.get(key);
    if (known) {
      Object.assign(known, { count: known.count + 1, at: Date.now() });
      return;
    }
    // A slice would keep all of a huge string alive.
    const [, text] = JSON.parse(key);
    const entry = {
      level,
      cause,
      text,
      isCut: text.length < whole.length,
      source: findSource(),
      count: 1,
      at: Date.now(),
    };
    (first.size < KEPT.first ? first : last).set(key, entry);
    if (first.size + last.size <= KEPT.all) return;
    const [[oldestKey, oldest]] = last;
    dropped += oldest.count;
    last.delete(oldestKey);
  }

  for (const [name, level] of Object.entries(LEVELS)) {
    const owner = /** @type {any} */ (console);
    owner[name] = new Proxy(owner[name], {
      apply(target, self, args) {
        try {
          const said = name === "assert" ? ["Assertion failed:", ...args.slice(1)] : args;
          const findSource = () => (level === "info" && dropped ? "" : sourceIn(new Error().stack));
          if (args.length && !(name === "assert" && args[0])) keep({ level }, format(said), findSource);
        } catch {
          // An object that cannot be shown must not make the page's logging throw.
        }
        return Reflect.apply(target, self, args);
      },
    });
  }

  addEventListener("error", ({ isTrusted, error, message, filename, lineno, colno }) => {
    const source = () => (/^https?:/.test(filename) ? `${filename}:${lineno}:${colno}` : sourceIn(error?.stack));
    if (isTrusted) keep({ level: "error", cause: "uncaught" }, error ? show(error) : message, source);
  });
  addEventListener("unhandledrejection", ({ reason }) => {
    keep({ level: "error", cause: "rejection" }, show(reason), () => sourceIn(reason?.stack));
  });

  /** @param {any[]} reports */
  function keepViolations(reports) {
    for (const { body } of reports) {
      if (body.sourceFile === "bmcp") continue; // inject_script, finding out whether it may compile
      const text = `${body.effectiveDirective} ${body.disposition === "enforce" ? "blocked" : "would block"} ${body.blockedURL}`;
      keep({ level: "error", cause: "csp" }, text, () =>
        /^https?:/.test(body.sourceFile) ? `${body.sourceFile}:${body.lineNumber}` : "",
      );
    }
  }
  // Unlike the event, this also tells of those that came before it.
  const violations = new ReportingObserver(keepViolations, { types: ["csp-violation"], buffered: true });
  violations.observe();

  addEventListener("bmcp-console", (event) => {
    event.preventDefault();
    keepViolations(violations.takeRecords());
    const entries = Object.values(shelves).flatMap(({ first, last }) => [...first.values(), ...last.values()]);
    /** @type {CustomEvent} */ (event).detail?.({ entries, dropped, since });
  });
})();
