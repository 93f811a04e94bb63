/**
 * Ask the recorder what it has kept. It runs in the page's own world, as a function that must stand alone.
 * @param {string} json `{request}`: the one request whose bodies are wanted, if any
 */
export function readRecording(json) {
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
  const trim = (/** @type {NetworkEntry} */ entry) =>
    entry?.id === request && request ? entry : { ...entry, sent: undefined, received: undefined };
  return JSON.stringify({ console: ask("bmcp-console"), network: { ...network, entries: network.entries.map(trim) } });
}
