// The popup. Opening it is the press that scans the tab.

import { askBackground, askTab, noticeOf, summaryOf } from "../common/messages.js";
import { loadSettings, onSettingsChanged } from "../common/settings.js";
import { neverScan, removeFromNeverScan, removeFromWhitelist, whitelist } from "../common/site-lists.js";
import { entryFor, siteOf } from "../common/sites.js";
import { byId, element, redraw, toggle } from "../shared/elements.js";
import { results } from "./results.js";
import { state } from "./states.js";

/** @import {Summary} from "../common/messages.js" */

const [{ id: tabId = chrome.tabs.TAB_ID_NONE, url = "" }] = await chrome.tabs.query({
  active: true,
  currentWindow: true,
});
let settings = await loadSettings();
let summary = summaryOf({ status: "scanning", scan: "press" });

const actions = {
  scanAnew: () => scan(true),
  restoreDismissed: () => askTab(tabId, "restoreDismissed", {}),
  goToMove: (/** @type {string} */ rule) => askTab(tabId, "step", { direction: 1, rule }),
};

/** @param {boolean} anew Whether to scan even if the tab has its marks already. */
async function scan(anew) {
  show(summaryOf({ status: "scanning", scan: "press" }));
  try {
    show(await askBackground("press", { tabId, anew }));
  } catch (error) {
    show(summaryOf({ status: "failed", scan: "press", failure: noticeOf(error) }));
  }
}

/** @param {Summary} latest */
function show(latest) {
  summary = latest;
  const isDone = summary.status === "done";
  const view = byId("view", HTMLElement);
  view.dataset.status = summary.status;
  redraw(view, isDone ? results(summary, settings, actions) : [state(summary, actions.scanAnew)]);
  byId("clear", HTMLButtonElement).hidden = !isDone;
}

function showSite() {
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
  redraw(footer, [
    element("small", {}, `On ${barred ?? whitelisted ?? site}`),
    element(
      "div",
      {},
      element("label", { class: "row" }, automatic, "Scan automatically"),
      element("label", { class: "row" }, never, "Never scan"),
    ),
  ]);
}

byId("options", HTMLButtonElement).addEventListener("click", async () => {
  await chrome.runtime.openOptionsPage();
  close();
});
byId("clear", HTMLButtonElement).addEventListener("click", () => askTab(tabId, "clear", {}));

chrome.runtime.onMessage.addListener(({ type, request }, { tab }) => {
  if (type !== "changed" || tab?.id !== tabId || entryFor(settings.neverScan, url)) return;
  // A page that keeps changing reports often, and a redraw under the pointer would swallow a click.
  if (JSON.stringify(request.summary) !== JSON.stringify(summary)) show(request.summary);
});

onSettingsChanged((latest, changed) => {
  settings = latest;
  showSite();
  if (changed.includes("neverScan")) scan(false);
  else show(summary);
});

showSite();
scan(false);
