// Finds where on the page each finding's words are. A finding whose words are not there is left out.

import { fingerprint } from "../common/dismissals.js";

/** @import {PlacedFinding} from "../shared/marks.js" */
/** @import {Analysis} from "../shared/types.js" */
/** @import {TextBlock} from "./text-block.js" */

/** @typedef {PlacedFinding & {key: string}} AnchoredFinding Its key names it across visits to the page. */

// Enough to tell two uses of a phrase apart, and little enough to outlast edits elsewhere in the paragraph.
const KEY_CONTEXT = 24;

/**
 * @param {Analysis} analysis
 * @param {TextBlock[]} blocks The blocks that it was made from.
 * @returns {Generator<void, AnchoredFinding[]>} It yields after each finding, for `paced`.
 */
export function* anchor({ findings, document: { blocks: chosen } }, blocks) {
  const anchored = [];
  /** @type {Map<string, number>} */
  const seen = new Map();
  let first = 0;
  for (const finding of findings) {
    while (first < chosen.length && chosen[first].end <= finding.start) first++;
    const ranges = [];
    let words = "";
    let context = finding.rule;
    for (let at = first; at < chosen.length && chosen[at].start < finding.end; at++) {
      const block = blocks[chosen[at].id];
      const start = Math.max(finding.start - chosen[at].start, 0);
      const end = Math.min(finding.end, chosen[at].end) - chosen[at].start;
      const own = block.rangesOf(start, end);
      ranges.push(...own);
      if (own.length) words += (words && "\n\n") + block.text.slice(start, end);
      context += block.text.slice(Math.max(start - KEY_CONTEXT, 0), end + KEY_CONTEXT);
    }
    const repeat = (seen.get(context) ?? 0) + 1;
    seen.set(context, repeat);
    if (ranges.length && words === finding.text) {
      anchored.push({ ...finding, ranges, key: fingerprint(context + repeat) });
    }
    yield;
  }
  return anchored;
}
