// The options page's list of rules, and the form that adds to it.
import { LEVELS, parseSite } from "../worker/control/policy.js";
import { byId, make, setText, syncRows } from "./dom.js";
import { levelOptions } from "./parts.js";
import { MEANING, cautionsAbout, coverageOf, spelled } from "./sites.js";
import { send } from "./worker.js";

/** @type {Policy | undefined} */
let policy;
/**
 * By site. A removed rule keeps its row while the page is open, so that no other moves under the pointer.
 * @type {Map<string, Rule>}
 */
const removed = new Map();

/** @param {Rule} rule */
function ruleRow(rule) {
  const site = spelled(rule);
  const select = make("select", { ariaLabel: `Rule for ${site}` }, ...levelOptions());
  const note = make("span", { className: "removed quiet" });
  const button = make("button", { className: "remove" });
  select.onchange = () => send({ type: "setRule", site, access: select.value });
  button.onclick = ({ detail }) => {
    if (detail > 1) return; // the second click of a double one must not undo the first
    const was = removed.get(site);
    if (!was) removed.set(site, { ...rule, access: /** @type {Level} */ (select.value) });
    send(was ? { type: "setRule", site, access: was.access } : { type: "removeRule", site });
  };
  return make("li", { className: "row" }, make("span", { className: "grow host" }, site), note, select, button);
}

/** @param {Policy} next */
export function showRules(next) {
  const before = new Set(policy?.rules.map(spelled));
  policy = next;
  byId("other-sites").value = next.otherSites;
  setText("other-meaning", `Where no rule applies. ${MEANING[next.otherSites]}`);
  const live = new Map(next.rules.map((rule) => [spelled(rule), rule]));
  for (const site of live.keys()) if (!before.has(site)) removed.delete(site);
  const all = [...new Map([...removed, ...live])].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  for (const [index, row] of syncRows(byId("rules"), new Map(all), ruleRow).entries()) {
    const [site, { access }] = all[index];
    const [, note, select, button] = row.children;
    const isRemoved = !live.has(site);
    row.classList.toggle("gone", isRemoved);
    Object.assign(note, { hidden: !isRemoved, textContent: `Removed: ${LEVELS[access].label}` });
    Object.assign(select, { hidden: isRemoved, value: access });
    Object.assign(button, {
      textContent: isRemoved ? "Undo" : "Remove",
      ariaLabel: isRemoved ? `Undo removing ${site}` : `Remove ${site}`,
    });
  }
}

function clearMessages() {
  byId("caution").hidden = true;
  for (const id of ["error", "added", "caution-text"]) setText(id, "");
}

async function add() {
  const site = byId("site").value;
  const access = /** @type {Level} */ (byId("access").value);
  clearMessages();
  if (!(await send({ type: "setRule", site, access }))) return;
  setText("added", `${LEVELS[access].label}: ${coverageOf(parseSite(site))}.`);
  byId("site").value = "";
  byId("site").focus();
}

/** @param {Event} event */
function onSubmit(event) {
  event.preventDefault();
  clearMessages();
  try {
    const cautions = cautionsAbout(byId("site").value, byId("access").value, /** @type {Policy} */ (policy));
    byId("caution").hidden = !cautions.length;
    setText("caution-text", cautions.join(" "));
    if (!cautions.length) add();
  } catch (error) {
    setText("error", /** @type {Error} */ (error).message);
  }
}

export function buildRules() {
  for (const id of ["other-sites", "access"]) byId(id).append(...levelOptions());
  byId("other-sites").onchange = () => send({ type: "setOtherSites", access: byId("other-sites").value });
  byId("new-rule").onsubmit = onSubmit;
  byId("new-rule").oninput = clearMessages;
  byId("add-anyway").onclick = add;
}
