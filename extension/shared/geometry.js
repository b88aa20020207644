// Where marks are on the screen.

/** @import {Mark} from "./marks.js" */

/**
 * The mark under the pointer. Only marks in the event's target count, so one under a banner does not.
 * @param {Mark[]} marks
 * @param {MouseEvent} event
 */
export function markAt(marks, event) {
  const { clientX: x, clientY: y } = event;
  const target = /** @type {Element} */ (event.composedPath()[0]);
  const holder = target.localName === "slot" ? /** @type {ShadowRoot} */ (target.getRootNode()).host : target;
  /** @param {Range} range */
  const isHit = (range) =>
    range.intersectsNode(holder) &&
    [...range.getClientRects()].some(
      (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom,
    );
  return marks.find((mark) => mark.ranges.some(isHit)) ?? null;
}

/**
 * The box around ranges, in the top window's viewport even when they are in a frame.
 * @param {Range[]} ranges
 */
export function boxOf(ranges) {
  const boxes = ranges.map((range) => range.getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left));
  const top = Math.min(...boxes.map((box) => box.top));
  const right = Math.max(...boxes.map((box) => box.right));
  const bottom = Math.max(...boxes.map((box) => box.bottom));
  const box = new DOMRect(left, top, right - left, bottom - top);
  for (let frame = frameOf(ranges[0].startContainer); frame; frame = frameOf(frame)) {
    const outer = frame.getBoundingClientRect();
    box.x += outer.left + frame.clientLeft;
    box.y += outer.top + frame.clientTop;
  }
  return box;
}

/**
 * Brings a mark to the upper part of the window, which leaves room for its card.
 * @param {Mark} mark
 */
export function scrollToMark(mark) {
  mark.ranges[0].startContainer.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  scrollBy({ top: boxOf(mark.ranges).top - innerHeight / 3, behavior: "instant" });
}

/** @param {Node} node */
function frameOf(node) {
  return node.ownerDocument === document ? null : node.ownerDocument?.defaultView?.frameElement;
}
