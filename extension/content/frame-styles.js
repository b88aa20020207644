// Has the highlights' styles put into each document that was read.

import { askBackground } from "../common/messages.js";

/** @type {WeakSet<Node>} */
const styled = new WeakSet();

/** @param {Set<Node>} roots */
export async function style(roots) {
  const bare = [...roots].filter((root) => root.nodeType === Node.DOCUMENT_NODE && !styled.has(root));
  if (bare.includes(document)) await askBackground("styleFrames", { allFrames: false });
  if (bare.some((page) => page !== document)) {
    // Not awaited, as a frame that never loads would hold up the marks. Another site's frame may refuse.
    askBackground("styleFrames", { allFrames: true }).catch(() => undefined);
  }
  for (const page of bare) styled.add(page);
}
