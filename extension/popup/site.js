// The popup's footer, which puts the page's site on either list.

import { neverScan, removeFromNeverScan, removeFromWhitelist, whitelist } from "../common/site-lists.js";
import { entryFor, siteOf } from "../common/sites.js";
import { byId, element, redraw, toggle } from "../shared/elements.js";

/**
 * @param {string} url
 * @param {import("../common/settings.js").Settings} settings
 */
export function showSite(url, settings) {
  const site = /^https?:/.test(url) && siteOf(url);
  if (!site) return;
  const whitelisted = entryFor(settings.whitelist, url);
  const barred = entryFor(settings.neverScan, url);
  const automatic = toggle(
    Boolean(whitelisted && !barred),
    (on) => (on ? whitelist(site) : removeFromWhitelist(whitelisted ?? site)),
    { id: "whitelist" },
  );
  const never = toggle(
    Boolean(barred),
    (on) => (on ? neverScan(site) : removeFromNeverScan(barred ?? site)),
    {
      id: "never-scan",
    },
  );
  const footer = byId("site", HTMLElement);
  footer.hidden = false;
  const name = barred ?? whitelisted ?? site;
  redraw(footer, [
    element("small", { title: name }, name),
    element("label", { class: "row" }, automatic, "Scan automatically"),
    element("label", { class: "row" }, never, "Never scan"),
  ]);
}
