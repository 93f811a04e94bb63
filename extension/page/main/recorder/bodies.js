// The start of a request's body and of its answer's, for network.js. The page's own reading of them is never held up.
(() => {
  const CHARS = 12_000;
  /** A copy that was still being read would keep the connection open after the page had cancelled it. */
  const READ_MS = 2000;
  const TEXTUAL = /^text\/|json|xml|javascript|graphql|urlencoded|^$/;
  /** @type {RecordedBody} */
  const BINARY = { text: "", lack: "binary" };

  /**
   * A copy, since a slice would keep all of a huge string alive.
   * @param {string} text
   * @returns {RecordedBody}
   */
  const startOf = (text) => ({ text: structuredClone(text.slice(0, CHARS)), isCut: text.length > CHARS });

  /**
   * @param {ReadableStream<Uint8Array> | null} stream
   * @returns {RecordedBody} filled in as the stream comes
   */
  function follow(stream) {
    const body = { text: "", isCut: Boolean(stream) };
    const reader = stream?.getReader();
    if (!reader) return body;
    const decoder = new TextDecoder();
    const late = AbortSignal.timeout(READ_MS);
    const letGo = () => reader.cancel().catch(() => {});
    late.addEventListener("abort", letGo);
    const readOn = async () => {
      while (body.text.length < CHARS) {
        const { value } = await reader.read();
        body.isCut = Boolean(value) || late.aborted;
        if (!value) return;
        body.text += decoder.decode(value.subarray(0, CHARS), { stream: true });
        if (value.length > CHARS) return;
      }
    };
    readOn().then(letGo, () => {});
    return body;
  }

  /** @param {FormData} form */
  function asQuery(form) {
    const shown = (/** @type {FormDataEntryValue} */ value) =>
      value instanceof File ? `(file ${value.name}, ${value.size} bytes)` : value.slice(0, CHARS + 1);
    const fields = form.entries().take(200);
    return String(new URLSearchParams([...fields].map(([name, value]) => [name, shown(value)])));
  }

  /**
   * @param {Request | Response} message
   * @returns {RecordedBody | undefined}
   */
  function ofFetch(message) {
    if (message instanceof Response && /opaque/.test(message.type)) return { text: "", lack: "unreadable" };
    if (message instanceof Request && /^(GET|HEAD)$/.test(message.method)) return undefined;
    return TEXTUAL.test(message.headers.get("content-type") ?? "") ? follow(message.clone().body) : BINARY;
  }

  /** @param {XMLHttpRequest} xhr */
  function ofXhr(xhr) {
    if (xhr.responseType === "json") return startOf(JSON.stringify(xhr.response));
    const isText = /^(text)?$/.test(xhr.responseType) && TEXTUAL.test(xhr.getResponseHeader("content-type") ?? "");
    return isText ? startOf(xhr.responseText) : BINARY;
  }

  /**
   * @param {unknown} body
   * @returns {RecordedBody | undefined}
   */
  function read(body) {
    if (body === null || body === undefined) return undefined;
    if (typeof body === "string" || body instanceof URLSearchParams) return startOf(String(body));
    if (body instanceof FormData) return startOf(asQuery(body));
    if (body instanceof Blob) return body.type && TEXTUAL.test(body.type) ? follow(body.stream()) : BINARY;
    if (body instanceof ReadableStream) return { text: "", lack: "stream" };
    if (body instanceof Request || body instanceof Response) return ofFetch(body);
    // eslint-disable-next-line no-restricted-globals -- it reads the page's requests, and makes none
    return body instanceof XMLHttpRequest ? ofXhr(body) : BINARY;
  }

  addEventListener("bmcp-body", (event) => {
    event.stopImmediatePropagation(); // this file may have run twice
    const { detail } = /** @type {CustomEvent} */ (event);
    try {
      detail.recorded = read(detail.body);
    } catch {
      detail.recorded = { text: "", lack: "unreadable" };
    }
  });
})();
