// Follows places in a text through an edit.

/**
 * @typedef {{start: number, end: number}} Span
 * @typedef {Span & {growth: number}} Edit The part of the old text that was replaced.
 */

/**
 * @param {string} before
 * @param {string} after
 * @param {number} caret An edit ends here. It tells which of two like passages was the one changed.
 * @returns {Edit}
 */
export function editBetween(before, after, caret) {
  const shorter = Math.min(before.length, after.length);
  const pastCaret = Math.min(shorter, after.length - caret);
  let kept = 0;
  while (kept < pastCaret && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  let start = 0;
  while (start < shorter - kept && before[start] === after[start]) start++;
  return { start, end: before.length - kept, growth: after.length - before.length };
}

/**
 * @template {Span} Kind
 * @param {Kind} span
 * @param {Edit} edit
 * @returns {Kind | null} Null where the edit was inside it.
 */
export function moved(span, edit) {
  if (span.end <= edit.start) return span;
  if (span.start < edit.end) return null;
  return { ...span, start: span.start + edit.growth, end: span.end + edit.growth };
}
