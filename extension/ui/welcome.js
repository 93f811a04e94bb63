// The page that a first install opens.
import { LEVELS } from "../worker/control/policy.js";
import { byId, make, setText } from "./dom.js";
import { buildPairing, showPairing } from "./pairing.js";
import { MEANING } from "./sites.js";
import { follow, pauseKeys, send } from "./worker.js";

/**
 * The freer levels are for sites that the user has come to trust.
 * @type {Level[]}
 */
const OFFERED = ["ask", "read", "private", "blocked"];

/** @param {Level} level */
function choice(level) {
  const radio = make("input", { type: "radio", name: "level", id: `level-${level}` });
  radio.setAttribute("aria-describedby", `meaning-${level}`);
  radio.onchange = () => send({ type: "setOtherSites", access: level });
  const label = make("label", { className: "strong", htmlFor: radio.id }, LEVELS[level].label);
  return make(
    "div",
    { className: "row" },
    radio,
    label,
    make("span", { className: "quiet", id: `meaning-${level}` }, MEANING[level]),
  );
}

async function showPin() {
  const { isOnToolbar } = await chrome.action.getUserSettings();
  setText(
    "pinned",
    isOnToolbar ? "It is pinned." : "Press the puzzle piece in the toolbar, and then the pin beside bmcp.",
  );
}

byId("levels").append(...OFFERED.map(choice));
buildPairing(byId("pairing"));
follow("welcome", (state) => {
  showPairing(state);
  for (const level of OFFERED) byId(`level-${level}`).checked = level === state.policy?.otherSites;
});
chrome.action.onUserSettingsChanged.addListener(showPin);
showPin();
pauseKeys().then((keys) => setText("keys", keys && `${keys} pauses it from anywhere in the browser.`));
