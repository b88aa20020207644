// Keeps the editor's text and dismissals for as long as its tab is open, so a reload loses nothing.

/** @typedef {{text: string, dismissals: import("./dismissals.js").Dismissal[]}} Draft */

const KEY = "draft";

/** @returns {Draft} */
export function loadDraft() {
  try {
    return { text: "", dismissals: [], ...JSON.parse(sessionStorage.getItem(KEY) ?? "{}") };
  } catch {
    return { text: "", dismissals: [] };
  }
}

/** @param {Draft} draft */
export function saveDraft(draft) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // Storage is off or full. The editor works without it.
  }
}
