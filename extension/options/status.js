// Says, under a section's controls, how an action went.

import { byId } from "../shared/elements.js";

/**
 * @param {string} section
 * @param {"good" | "bad"} tone
 * @param {string} text
 */
export function tell(section, tone, text) {
  const status = byId(`${section}-status`, HTMLElement);
  status.className = tone;
  status.textContent = text;
}
