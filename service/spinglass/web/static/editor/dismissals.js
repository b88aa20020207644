// The marks that a writer has dismissed. One stays dismissed while the text changes around it.

import { moved } from "./edits.js";

/** @import {Finding} from "/static/shared/types.js" */
/** @import {Edit} from "./edits.js" */

/**
 * A dismissal is known by its place, which follows each edit, or else by the words around it, which survive
 * cutting and pasting a passage.
 * @typedef {{rule: string, start: number, end: number, passage: string}} Dismissal
 */

// A few words on each side tell one use of a phrase from another.
const CONTEXT = 24;
const NOWHERE = { start: -1, end: -1 };

/**
 * @param {Finding} finding
 * @param {string} text
 * @returns {Dismissal}
 */
export function dismissalOf({ rule, start, end }, text) {
  const before = text.slice(Math.max(start - CONTEXT, 0), start).split(/[.!?]\s|\n/);
  const [after] = text.slice(end, end + CONTEXT).split(/[.!?\n]/);
  return { rule, start, end, passage: `${before.at(-1)?.trimStart()}«${text.slice(start, end)}»${after}` };
}

/**
 * @param {Dismissal[]} dismissals
 * @param {Edit} edit
 */
export function afterEdit(dismissals, edit) {
  return dismissals.map((one) => moved(one, edit) ?? { ...one, ...NOWHERE });
}

/**
 * Ties each dismissal to one of the findings of a new check, where there is one.
 * @param {Dismissal[]} dismissals
 * @param {Finding[]} findings
 * @param {string} text
 */
export function afterCheck(dismissals, findings, text) {
  return dismissals.map((one) => {
    const own = findings.filter(({ rule }) => rule === one.rule).map((found) => dismissalOf(found, text));
    const isLost = one.start === NOWHERE.start;
    return own.find((found) => (isLost ? found.passage === one.passage : covers(one, found))) ?? one;
  });
}

/**
 * A mark can widen as its sentence grows, so any overlap counts.
 * @param {Dismissal} dismissal
 * @param {{rule: string, start: number, end: number}} finding
 */
export function covers(dismissal, { rule, start, end }) {
  return dismissal.rule === rule && dismissal.start < end && start < dismissal.end;
}
