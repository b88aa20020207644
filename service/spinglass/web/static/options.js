// The choice of genre and domains.

import { byId } from "/static/shared/elements.js";

export const optionsForm = byId("options", HTMLFormElement);

/** @returns {import("./api.js").Options} */
export function chosenOptions() {
  const chosen = new FormData(optionsForm);
  return { domains: chosen.getAll("domains").map(String), genre: String(chosen.get("genre")) || null };
}
