// Reads what the reader selected, and words the answer.

import { entries, message } from "../shared/card-content.js";
import { counted } from "../shared/wording.js";
import { paced } from "./pace.js";
import { TextBlock } from "./text-block.js";
import { walk } from "./walk.js";

/** @import {Summary} from "../common/messages.js" */
/** @import {Mark} from "../shared/marks.js" */
/** @import {Guide} from "../shared/types.js" */
/** @import {Reading} from "./walk.js" */

/**
 * @param {string} selectedText The browser's own copy, for a form field or a frame, where we cannot paint.
 * @returns {Promise<Reading & {range: Range | null}>}
 */
export async function readSelection(selectedText) {
  const selection = getSelection();
  const isElsewhere = document.activeElement?.matches("input, textarea, iframe");
  if (selection?.type === "Range" && !isElsewhere) {
    const range = selection.getRangeAt(0).cloneRange();
    const reading = await paced(walk(range));
    if (reading.blocks.length) {
      // The selection's own colour would cover the marks.
      selection.collapseToEnd();
      return { ...reading, range };
    }
  }
  const block = new TextBlock("body");
  block.id = 0;
  block.text = selectedText.toWellFormed();
  return { blocks: [block], skeleton: "", roots: new Set(), range: null };
}

/**
 * @param {Summary} summary
 * @param {Node} close
 * @param {{findings: Mark["findings"], guide: Guide} | null} unpainted Findings that have no marks to hover.
 * @returns {Node[]}
 */
export function selectionCard({ failure, marks, words }, close, unpainted) {
  if (failure) {
    const advice = failure.code === "service-down" ? " Start the service with “spinglass serve”." : "";
    return [message(failure.message + advice, close)];
  }
  const count = marks ? counted(marks, "mark") : "No marks";
  return [
    message(`${count} in the ${counted(words, "word")} that you selected.`, close),
    ...(unpainted ? entries(unpainted.findings, unpainted.guide, { withWords: true }) : []),
  ];
}
