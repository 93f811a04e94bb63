/**
 * Ask the recorder what it has kept. It runs in the page's own world, as a function that must stand alone.
 * @param {string} json `{request}`: the one request whose bodies are wanted, if any
 * @param {Terms} terms
 */
export function readRecording(json, { origin }) {
  if (location.origin !== origin) return "elsewhere";
  const { request } = JSON.parse(json);
  /** @param {string} type */
  function ask(type) {
    /** @type {any} */
    let answer;
    const detail = (/** @type {unknown} */ given) => {
      answer = given;
    };
    dispatchEvent(new CustomEvent(type, { cancelable: true, detail }));
    return answer;
  }
  const network = ask("bmcp-network");
  if (!network) return undefined;
  /** @param {NetworkEntry} entry */
  function trim(entry) {
    if (request && entry?.id === request) return entry;
    // The start of a refusal is mostly its reason.
    const reason = Number(entry?.status) >= 400 && entry.received?.text.slice(0, 1000);
    return { ...entry, sent: undefined, received: reason ? { text: reason } : undefined };
  }
  return JSON.stringify({ console: ask("bmcp-console"), network: { ...network, entries: network.entries.map(trim) } });
}
