// The place on a page where a report appears, and the line that says what is happening.

import { enliven } from "/static/report/enliven.js";
import { refreshMarks } from "/static/report/stage.js";
import { byId } from "/static/shared/elements.js";
import { messageOf } from "./api.js";

export const area = byId("result", HTMLElement);
const status = byId("status", HTMLElement);
let running = new AbortController();

/**
 * Shows what some work makes. It stops any earlier work, so a slow reply never replaces a newer one.
 * @param {string} waiting
 * @param {(signal: AbortSignal) => Promise<Node>} work
 * @param {{reveal?: boolean}} [options] `reveal` scrolls to the result.
 */
export async function present(waiting, work, { reveal = true } = {}) {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  say(waiting);
  area.ariaBusy = "true";
  try {
    const made = await work(signal);
    if (signal.aborted) return;
    clearResult();
    area.append(made);
    enliven(area);
    if (!reveal || area.hidden) return;
    area.focus({ preventScroll: true });
    area.scrollIntoView();
  } catch (error) {
    if (signal.aborted) return;
    clearResult();
    complain(error);
  }
}

export function clearResult() {
  running.abort();
  say("");
  area.ariaBusy = "false";
  area.replaceChildren();
  refreshMarks();
}

/** @param {boolean} hidden */
export function hideResult(hidden) {
  area.hidden = status.hidden = hidden;
  refreshMarks();
}

/** @param {unknown} error */
export function complain(error) {
  say(messageOf(error));
  status.classList.add("failed");
  status.scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
function say(text) {
  status.textContent = text;
  status.classList.remove("failed");
}
