// A block of text as the reader sees it, with the way back from its offsets to the page's text nodes.

/** @import {Role} from "../shared/types.js" */

/** @typedef {{node: Text, offset: number, start: number, length: number}} Piece */

// Words joined by single spaces, or any other run of the white space that HTML collapses.
const RUNS = /([^ \t\n\r\f]+(?: [^ \t\n\r\f]+){0,200})|[ \t\n\r\f]+/g;

export class TextBlock {
  id = -1;
  text = "";
  /** @type {[number, number][]} */
  links = [];
  /** @type {Piece[]} */
  #pieces = [];
  /** The white space that will stand before the next word. */
  #gap = "";

  /** @param {Role} role */
  constructor(role) {
    this.role = role;
  }

  get endsInLineBreak() {
    return this.#gap === "\n";
  }

  breakLine() {
    this.#gap = "\n";
  }

  /**
   * @param {Text} node
   * @param {number} from
   * @param {number} to
   * @param {boolean} linked
   */
  append(node, from, to, linked) {
    for (const { 1: words, index } of node.data.slice(from, to).matchAll(RUNS)) {
      if (!words) {
        this.#gap ||= " ";
        continue;
      }
      const before = this.text.length;
      if (before) this.text += this.#gap;
      this.#gap = "";
      const start = this.text.length;
      this.#pieces.push({ node, offset: from + index, start, length: words.length });
      // JSON cannot carry half of a surrogate pair. Its replacement has the same length.
      this.text += words.toWellFormed();
      if (!linked) continue;
      const link = this.links.at(-1);
      if (link?.[1] === before) link[1] = this.text.length;
      else this.links.push([start, this.text.length]);
    }
  }

  /**
   * The ranges that hold a part of the text: one, unless hidden text or a shadow root's edge lies within it.
   * @param {number} start
   * @param {number} end
   * @returns {Range[]} None if the page no longer has that text there.
   */
  rangesOf(start, end) {
    const ranges = [];
    for (const { node, offset, start: at, length } of this.#pieces) {
      if (at >= end) break;
      if (at + length <= start) continue;
      if (!node.isConnected || node.length < offset + length) return [];
      const range = node.ownerDocument.createRange();
      range.setStart(node, offset + Math.max(start - at, 0));
      range.setEnd(node, offset + Math.min(end - at, length));
      ranges.push(range);
    }
    const text = this.text.slice(start, end);
    if (ranges.length > 1) {
      const whole = ranges[0].cloneRange();
      const last = ranges[ranges.length - 1];
      whole.setEnd(last.endContainer, last.endOffset);
      if (holds([whole], text)) return [whole];
    }
    return holds(ranges, text) ? ranges : [];
  }
}

/**
 * Whether ranges hold a text, white space aside.
 * @param {Range[]} ranges
 * @param {string} text
 */
export function holds(ranges, text) {
  const bare = (/** @type {string} */ spaced) => spaced.replace(/\s+/g, "").toWellFormed();
  return ranges.every((range) => range.startContainer.isConnected) && bare(ranges.join("")) === bare(text);
}
