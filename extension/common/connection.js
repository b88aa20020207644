// Tests the connection to the service, and says how it went.

import { counted } from "../shared/wording.js";
import { adviceFor, askBackground, noticeOf } from "./messages.js";

/**
 * @param {HTMLElement} status
 * @returns {Promise<import("../shared/types.js").Guide | null>}
 */
export async function testConnection(status) {
  status.className = "muted";
  status.textContent = "Connecting…";
  try {
    const { health, guide } = await askBackground("connect", {});
    status.className = "good";
    status.textContent = `Connected to spinglass ${health.service}, with ${counted(guide.rules.length, "rule")}.`;
    return guide;
  } catch (error) {
    status.className = "bad";
    status.textContent = adviceFor(noticeOf(error));
    return null;
  }
}
