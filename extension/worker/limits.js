// The worker's limits. Those of the services are in services/bmcp/limits.py; those of a reading in the two budget.js.

export const RETRY_MS = 500;
export const SILENCE_MS = 30_000;
export const REPLY_CHARS = 4_000_000; // at most 12 MB of UTF-8, under the gateway's limit
export const RECENT_CALLS = 200;

export const APPROVAL_INERT_MS = 500;
export const GRANT_MS = 15 * 60_000;

/** A page that does not answer for this long is busy or showing a dialog. */
export const STALL_MS = 1700;
/** Once something may have run, a page that does not answer is waited for this long. */
export const BUSY_MS = 20_000;
/** An order that changes a page is dropped there if it has not started this soon, and is then sent anew. */
export const START_WITHIN_MS = 250;
/** How long a stopped call waits to hear what became of the order that was under way. */
export const LAST_WORDS_MS = 1200;
export const WALK_MS = 20_000;
/** How long a screenshot waits for the page to draw. Until then Chrome would hand over its last picture. */
export const DRAWN_MS = 5000;
export const FRAME_MS = 3000;
/** Of one answer from a page, so that none can occupy the worker for long. */
export const ANSWER_CHARS = 60_000_000;
export const MAX_FRAMES = 100;
/** Frames are left out once a snapshot has this many elements, or characters. */
export const SNAPSHOT_NODES = 300_000;
export const SNAPSHOT_CHARS = 15_000_000;
export const REF_DOCUMENTS = 500;

export const READ_BYTES = 40_000;
export const CURSOR_MS = 5 * 60_000;
export const KNOWN_BYTES = 30_000_000; // all tabs as clients last saw them
export const CURSOR_CHARS = 30_000_000; // all kept readings together
export const SAVED_CHARS = 3_900_000; // with its reply, within REPLY_CHARS
export const FIND_BYTES = 8000;
export const INSPECT_BYTES = 8000;
export const REPORT_BYTES = 3000;
export const ARRIVAL_BYTES = 4000;
export const SCRIPT_RESULT_CHARS = 50_000;

export const TARGET_WAIT_MS = 1500;
export const WAIT_MS = 10_000;
export const LOAD_MS = 20_000;
/** After a call, a page may still redirect or add a frame. */
export const STAND_IN_LINGER_MS = 3000;

/** After a site is inspected, its pages are recorded from their start for this long. */
export const RECORD_MS = 15 * 60_000;

export const IMAGE_SIDE_PX = 2000;
export const IMAGE_CHARS = 1_000_000; // of base64, all images together
export const PAGE_HEIGHT_PX = 30_000;
