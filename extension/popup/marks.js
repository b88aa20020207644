// The popup's view of the marks: the tiers' switches, and the moves found.

import { saveSettings, setListed } from "../common/settings.js";
import { button, element, toggle } from "../shared/elements.js";
import { capitalised, counted, numeral } from "../shared/wording.js";

/** @import {Summary} from "../common/messages.js" */
/** @import {Settings} from "../common/settings.js" */

/**
 * @typedef {object} Actions
 * @property {() => unknown} scanAnew
 * @property {() => unknown} restoreDismissed
 * @property {(rule: string) => unknown} goToMove
 */

/**
 * @param {Summary} summary
 * @param {Settings} settings
 * @param {Actions} actions
 */
export function marks(summary, settings, actions) {
  return [controls(summary, settings, actions), moves(summary, actions)];
}

/**
 * @param {Summary} summary
 * @param {Settings} settings
 * @param {Actions} actions
 */
function controls(summary, settings, actions) {
  const isSelection = summary.scan === "selection";
  const scope = counted(summary.words, isSelection ? "selected word" : "word");
  const restore = `Restore ${counted(summary.dismissed, "dismissed mark")}`;
  return element(
    "section",
    {},
    switches(summary, settings),
    element("small", {}, `In ${scope}. A mark is a prompt to look closer, not a verdict.`),
    summary.dismissed
      ? button(restore, actions.restoreDismissed, { id: "restore", class: "quiet inline" })
      : null,
    isSelection
      ? button("Scan the whole page", actions.scanAnew, { id: "scan", class: "quiet inline" })
      : null,
  );
}

/**
 * @param {Summary} summary
 * @param {Settings} settings
 */
function switches({ tiers, mild }, { hiddenTiers, showMild }) {
  const tierRows = tiers.map(({ id, name, works_through, count }) =>
    element(
      "label",
      { class: "row", "data-tier": String(id) },
      element("span", { class: "numeral" }, numeral(id)),
      what(element("span", { class: "specimen" }, capitalised(name)), capitalised(works_through)),
      element("span", { class: "count" }, String(count)),
      toggle(!hiddenTiers.includes(id), (on) => setListed("hiddenTiers", id, !on), { id: `tier-${id}` }),
    ),
  );
  const mildRow = element(
    "label",
    { class: "row" },
    element("span", { class: "numeral" }),
    what("Mild marks", "Weaker cues, often harmless"),
    element("span", { class: "count" }, String(mild)),
    toggle(showMild, (on) => saveSettings({ showMild: on }), { id: "mild" }),
  );
  return element("div", { class: "switches" }, ...tierRows, mildRow);
}

/**
 * @param {Summary} summary
 * @param {Actions} actions
 */
function moves({ moves: found }, { goToMove }) {
  if (!found.length) return null;
  const items = found.map(({ rule, name, tier, count, example, reader }) => {
    const row = button("", () => goToMove(rule), {
      id: `move-${rule}`,
      class: "row",
      "data-tier": String(tier),
    });
    row.append(
      element("span", { class: "numeral" }, numeral(tier)),
      what(name, `${reader ? `${reader}: ` : ""}“${example}”`),
      element("span", { class: "count" }, String(count)),
    );
    return element("li", {}, row);
  });
  return element(
    "section",
    {},
    element("h2", {}, "Moves found"),
    element("ul", { class: "moves" }, ...items),
  );
}

/**
 * @param {Node | string} name
 * @param {string} detail
 */
function what(name, detail) {
  return element("span", { class: "what" }, name, element("small", {}, detail));
}
