/**
 * Runs a client's script in the page's own world, as a function that must stand alone.
 * @param {string[]} forms the script as function bodies, to be tried until one parses
 * @param {number} expiry after which it must not start
 * @param {number} budget characters of result
 * @param {() => Promise<unknown>} [compiled] the script itself, where the page forbids compiling it here
 * @returns {Promise<string>} JSON: {json, cut}, {undefined}, {threw}, {syntax}, {forbidden}, {expired} or {left}
 */
export async function runScript(forms, expiry, budget, compiled) {
  const { stringify } = JSON;
  if (Date.now() > expiry) return stringify({ expired: true });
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
   * @param {Iterable<T>} items
   * @param {(item: T) => unknown} convert
   */
  function fitAll(items, convert) {
    const kept = [];
    for (const item of items) {
      if (room <= 0) return ((cut = true), kept);
      kept.push(convert(item));
    }
    return kept;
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
    if (typeof value === "number") {
      return ((room -= String(value).length), Number.isFinite(value) ? value : String(value));
    }
    if (typeof value === "bigint" || typeof value === "symbol") return fit(value.toString());
    if (typeof value === "function") return fit(`[function ${value.name}]`);
    if (value === null || typeof value !== "object") return ((room -= 4), value ?? null);
    if (path.includes(value)) return fit("[circular]");
    if (path.length > 50) return ((cut = true), "…");
    const inner = (/** @type {unknown} */ item) => plain(item, [...path, value]);
    try {
      if (value === value.window) return fit("[window]");
      if (value instanceof Node) {
        return fit(value instanceof Element ? value.outerHTML : (value.textContent ?? `[${value.nodeName}]`));
      }
      if (value instanceof Error || value instanceof RegExp) return fit(String(value));
      if (typeof value.toJSON === "function" && !Array.isArray(value)) return inner(value.toJSON());
      if (value instanceof ArrayBuffer) return fitAll(new Uint8Array(value), inner);
      if (Symbol.iterator in value) return fitAll(value, inner);
      // Built-in objects keep their fields on the prototype.
      const keys = [];
      for (const key in value) if (Object.hasOwn(value, key) || typeof value[key] !== "function") keys.push(key);
      const kind = Object.prototype.toString.call(value);
      if (!keys.length && kind !== "[object Object]") return fit(kind);
      return Object.fromEntries(/** @type {any[]} */ (fitAll(keys, (key) => [fit(key), inner(value[key])])));
    } catch (error) {
      return fit(`[unreadable: ${error}]`);
    }
  }

  let failure;
  for (const form of compiled ? [] : forms) {
    try {
      compiled ??= /** @type {any} */ (async () => {}).constructor(form);
    } catch (error) {
      failure = error;
    }
  }
  if (!compiled) return stringify(failure instanceof SyntaxError ? { syntax: String(failure) } : { forbidden: true });

  // A pending result would hang for good once the page is in the back/forward cache.
  const { promise: left, resolve: leave } = Promise.withResolvers();
  const onLeave = () => leave({ left: true });
  addEventListener("pagehide", onLeave);
  const outcome = compiled().then(
    (value) => (value === undefined ? { undefined: true } : { json: stringify(plain(value, [])), cut }),
    (error) => ({ threw: error instanceof Error ? fit(String(error)) : stringify(plain(error, [])) }),
  );
  return stringify(await Promise.race([outcome, left]).finally(() => removeEventListener("pagehide", onLeave)));
}
