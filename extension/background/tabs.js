// What the background does to a tab: puts the content script and styles in it, and sets its badge.

import { Failure } from "../common/messages.js";

/** @import {Summary} from "../common/messages.js" */

const BADGE_COLOUR = "#4446cf";

/** @param {number} tabId */
export async function enterTab(tabId) {
  const results = await chrome.scripting
    .executeScript({ target: { tabId }, files: ["/content/loader.js"] })
    .catch(() => []);
  if (results[0]?.result !== true) {
    throw new Failure(
      "closed-page",
      "The browser does not let extensions read this page. Open an article on a website and press the button there.",
    );
  }
}

/**
 * The styles go in twice: Firefox takes only the user's into shadow roots, and Chromium paints a highlight's
 * tint only from the author's.
 * @param {number} tabId
 */
export async function styleFrames(tabId) {
  const files = ["/shared/highlights.css"];
  /** @param {boolean} allFrames */
  const insert = (allFrames) =>
    Promise.all([
      chrome.scripting.insertCSS({ target: { tabId, allFrames }, files, origin: "USER" }),
      chrome.scripting.insertCSS({ target: { tabId, allFrames }, files, origin: "AUTHOR" }),
    ]);
  await insert(false);
  // Not awaited, as a frame that never loads would hold up the marks. Another site's frame may refuse.
  insert(true).catch(() => undefined);
}

export async function cardStyles() {
  const files = ["shared/theme.css", "shared/card.css"];
  const texts = files.map(async (file) => (await fetch(chrome.runtime.getURL(file))).text());
  return (await Promise.all(texts)).join("\n");
}

/**
 * A page that could not be judged gets no badge, since "0" would call it clean.
 * @param {number} tabId
 * @param {Summary} summary
 */
export async function showBadge(tabId, { status, marks }) {
  await Promise.all([
    chrome.action.setBadgeText({ tabId, text: status === "done" || marks ? String(marks) : "" }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: BADGE_COLOUR }),
    chrome.action.setBadgeTextColor({ tabId, color: "#fff" }),
  ]);
}
