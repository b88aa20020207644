// Follows places in a text through an edit.

/**
 * @typedef {{start: number, end: number}} Span
 * @typedef {Span & {growth: number}} Edit The part of the old text that was replaced.
 */

/**
 * @param {string} before
 * @param {string} after
 * @returns {Edit}
 */
export function editBetween(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let kept = 0;
  while (kept < shorter - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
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
