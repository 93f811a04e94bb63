// A PDF in a snapshot, in a tab or in a frame.
import { hasCode } from "../errors.js";
import { isBlank, noticeNode } from "./tree.js";

const WITHOUT_LAYOUT = "a PDF's text has no layout: empty cells and raised text do not show. Check those by screenshot";

/**
 * @param {import("../control/door.js").Doc} doc
 * @param {{withPdfs?: boolean, selection: boolean}} options
 * @returns {Promise<Pick<DocumentModel, "items" | "limits" | "chars">>}
 */
export async function pdfContent(doc, { withPdfs, selection }) {
  const only = (/** @type {string} */ text) => ({ items: [noticeNode(text)], limits: [], chars: 0 });
  if (!withPdfs) return only("this is a PDF. read_page gives its text");
  try {
    const { text, limits } = await doc.ask("pdf.read", { selection });
    if (isBlank(text) && !selection) {
      return only("this PDF has no text to read: it is a scan, or forbids copying. Use screenshot");
    }
    return { items: selection ? [text] : [noticeNode(WITHOUT_LAYOUT), text], limits, chars: text.length };
  } catch (error) {
    // The page around it is still worth reading.
    if (!doc.host || !hasCode(error, "unreadable_page", "too_large")) throw error;
    return { ...only(/** @type {Error} */ (error).message), limits: ["time for a PDF's text"] };
  }
}
