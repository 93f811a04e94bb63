// What an `act` reply says when the reading is as it was, and there is no other evidence.
import { notice, quote } from "../text/syntax.js";
import { asideRequests } from "./evidence.js";

/** @import { Aftermath } from "./aftermath.js" */
/** @import { Batch } from "./batch.js" */

const CHECK = "Check before repeating it";
/**
 * The most telling first.
 * @type {Record<Reaction, string>}
 */
const REACTIONS = {
  form: `sent a form, which may have changed something. ${CHECK}`,
  socket: `used a WebSocket, which may have changed something. ${CHECK}`,
  message: `sent a message, perhaps to a worker or a page whose requests are not seen. ${CHECK}`,
  log: "logged an error. read_console gives it, or starts recording for the next try",
  timer: `set a timer, and may still act. ${CHECK}`,
  image: `loaded an image, which can tell a server something. ${CHECK}`,
  fetch: "fetched something",
  longTimer: `set a long timer, which may be only an idle timeout. It may also ignore synthetic input. ${CHECK}`,
};

/**
 * @param {Batch} batch
 * @param {Counted<PageEvent>[]} events
 * @param {Aftermath} aftermath
 * @param {boolean} hasOlderAlert whether the reply also has an alert from before the steps
 */
export function noChange({ observer, top, steps }, events, { gaps }, hasOlderAlert) {
  if (events.some(({ kind }) => kind === "sent")) {
    return notice(`the page sent a request that may have changed something, though it shows no change. ${CHECK}`);
  }
  if (events.some(({ kind }) => kind === "stayed")) return notice(`it was sent, but no page came. ${CHECK}`);
  const checked = events.find((event) => event.kind === "checked");
  if (checked) return notice(`no change shows, and the page checked a field and found: ${quote(checked.text)}`);
  const asides = asideRequests(events, top.viewpoint);
  if (asides) {
    return notice(
      `no change shows. The page sent a request that may be only analytics or polling: ${asides}. ${CHECK}`,
    );
  }
  const reactions = events.flatMap((event) => (event.kind === "reacted" ? event.by : []));
  const reaction = Object.entries(REACTIONS).find(([by]) => reactions.some((each) => each === by));
  if (reaction) return notice(`no change shows, but the page ${reaction[1]}`);
  if (gaps.length) return "No change shows in the part of the page that could be read.";
  const cause = observer.mutations
    ? "page did react in a way that a reading does not show, such as its styling. Check its effect, and do not just repeat it."
    : "page may ignore synthetic (untrusted) input or need a hover step, or the target does nothing that bmcp can see. If it must be done, check that it was not, then ask the user.";
  // The two snapshots are alike also where a field was filled, and the page has emptied it again.
  if (steps.some(({ value, values }) => value || values)) {
    const doubt = "If what was entered does not show, the page may have taken it or dropped it";
    return `The page reads as it did before the steps. ${doubt}. ${CHECK}. Otherwise the ${cause}`;
  }
  return `${hasOlderAlert ? "The steps changed no line." : "Nothing changed in the reading."} The ${cause}`;
}
