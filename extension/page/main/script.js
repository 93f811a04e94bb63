// Running a client's script. Each function is sent to the page as text, so it stands alone.

/**
 * Why each form of a script does not parse, or "". Nothing is run.
 * @param {string} json `{forms}`
 * @returns {string} JSON
 */
export function parseScript(json) {
  const faultOf = (/** @type {string} */ form) => {
    try {
      /** @type {any} */ (async () => {}).constructor(form);
      return "";
    } catch (error) {
      return String(error);
    }
  };
  return JSON.stringify(JSON.parse(json).forms.map(faultOf));
}

/**
 * Runs in the page's own world.
 * @param {string} json `forms`, the script as function bodies to be tried until one parses, and `budget`, in characters of result
 * @param {Terms} terms
 * @param {() => Promise<unknown>} [compiled] the script itself, where the page forbids compiling it here
 * @returns {Promise<string>} a ScriptOutcome as JSON
 */
export async function runScript(json, { expiry, origin }, compiled) {
  if (location.origin !== origin) return "elsewhere";
  const MAX_DEPTH = 50;
  const { stringify } = JSON;
  const answer = (/** @type {ScriptOutcome} */ outcome) => stringify(outcome);
  if (Date.now() > expiry) return answer({ kind: "late" });
  const { forms = [], budget } = JSON.parse(json);
  let room = budget;
  let cut = false;

  /** @param {string} text */
  function fit(text) {
    const kept = text.length <= room ? text : `${text.slice(0, Math.max(room, 0)).replace(/\p{Cs}$/u, "")}…`;
    cut ||= kept !== text;
    room -= kept.length + 3;
    return kept.toWellFormed();
  }

  /**
   * @template T
   * @template U
   * @param {Iterable<T>} items
   * @param {(item: T) => U} convert
   */
  function fitAll(items, convert) {
    const kept = [];
    for (const item of items) {
      if (room <= 0) {
        cut = true;
        break;
      }
      kept.push(convert(item));
    }
    return kept;
  }

  /**
   * @param {any} value
   * @param {(item: unknown) => unknown} inner
   * @returns {unknown}
   */
  function plainObject(value, inner) {
    if (value === value.window) return fit("[window]");
    if (value instanceof Element) return fit(value.outerHTML);
    if (value instanceof Node) return fit(value.textContent ?? `[${value.nodeName}]`);
    if (value instanceof Error || value instanceof RegExp) return fit(String(value));
    if (typeof value.toJSON === "function" && !Array.isArray(value)) return inner(value.toJSON());
    if (value instanceof ArrayBuffer) return fitAll(new Uint8Array(value), inner);
    if (Symbol.iterator in value) return fitAll(value, inner);
    // Built-in objects keep their fields on the prototype.
    const keys = [];
    for (const key in value) if (Object.hasOwn(value, key) || typeof value[key] !== "function") keys.push(key);
    const kind = Object.prototype.toString.call(value);
    if (!keys.length && kind !== "[object Object]") return fit(kind);
    return Object.fromEntries(fitAll(keys, (key) => [fit(key), inner(value[key])]));
  }

  /**
   * A form that JSON can carry and that still says something.
   * @param {any} value
   * @param {object[]} path
   * @returns {unknown}
   */
  function plain(value, path) {
    room -= 2;
    if (typeof value === "string") return fit(value);
    if (typeof value === "bigint" || typeof value === "symbol") return fit(value.toString());
    if (typeof value === "function") return fit(`[function ${value.name}]`);
    if (value === null || typeof value !== "object") {
      room -= String(value).length;
      return typeof value === "number" && !Number.isFinite(value) ? String(value) : (value ?? null);
    }
    if (path.includes(value)) return fit("[circular]");
    if (path.length > MAX_DEPTH) {
      cut = true;
      return "…";
    }
    try {
      return plainObject(value, (item) => plain(item, [...path, value]));
    } catch (error) {
      return fit(`[unreadable: ${error}]`);
    }
  }

  /**
   * @param {() => Promise<unknown>} script
   * @returns {Promise<ScriptOutcome>}
   */
  async function outcomeOf(script) {
    let value;
    try {
      value = await script();
    } catch (error) {
      return { kind: "threw", text: error instanceof Error ? fit(String(error)) : stringify(plain(error, [])) };
    }
    if (value === undefined) return { kind: "undefined" };
    const json = stringify(plain(value, []));
    return { kind: "returned", json, cut };
  }

  // The recorder knows by this address that a violation of the page's CSP here is not the page's.
  //# sourceURL=bmcp:script
  let failure;
  for (const form of forms) {
    try {
      compiled ??= /** @type {any} */ (async () => {}).constructor(form);
    } catch (error) {
      failure = error;
    }
  }
  if (!compiled) {
    return answer(failure instanceof SyntaxError ? { kind: "unparsed", text: String(failure) } : { kind: "forbidden" });
  }

  // A pending result would hang for good once the page is in the back/forward cache.
  /** @type {PromiseWithResolvers<ScriptOutcome>} */
  const left = Promise.withResolvers();
  const onLeave = () => left.resolve({ kind: "left" });
  addEventListener("pagehide", onLeave);
  const outcome = await Promise.race([outcomeOf(compiled), left.promise]);
  removeEventListener("pagehide", onLeave);
  return answer(outcome);
}
