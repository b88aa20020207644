// Opens the web app's report in a new tab, and hands it what to report on. The service keeps nothing.

import { Failure } from "../common/messages.js";
import { servicePermission } from "../common/settings.js";
import { awake } from "./awake.js";
import { connect } from "./service.js";

/** @import {Settings} from "../common/settings.js" */

/**
 * @param {Settings} settings
 * @param {chrome.tabs.Tab} beside
 * @param {() => Promise<object>} source One of the forms that the page at `/report` takes.
 */
export async function openReport(settings, beside, source) {
  await connect(settings);
  if (!(await chrome.permissions.contains(servicePermission(settings)))) {
    const message = `To fill in the report, the extension needs your permission for ${settings.address}.`;
    throw new Failure("service-permission", message);
  }
  const handed = { spinglass: "report", mild: settings.showMild, ...(await awake(source())) };
  const url = `${settings.address}/report`;
  const { windowId, index, id: openerTabId } = beside;
  const { id: tabId = chrome.tabs.TAB_ID_NONE } = await chrome.tabs.create({
    url,
    windowId,
    index: index + 1,
    openerTabId,
  });
  if (!(await awake(arrival(tabId, url)))) return;
  // As text, since Chromium drops the nulls from an argument.
  await chrome.scripting.executeScript({
    target: { tabId },
    func: hand,
    args: [url, JSON.stringify(handed)],
  });
}

/**
 * This runs in the report's tab.
 * @param {string} url
 * @param {string} handed
 */
function hand(url, handed) {
  if (location.href === url) postMessage(JSON.parse(handed), location.origin);
}

/**
 * There is no time limit, because a service with a token first has the browser ask for it.
 * @param {number} tabId
 * @param {string} url
 * @returns {Promise<boolean>} False if the tab was closed first, or went elsewhere.
 */
function arrival(tabId, url) {
  const { onUpdated, onRemoved } = chrome.tabs;
  return new Promise((resolve) => {
    const look = async () => {
      const tab = await chrome.tabs.get(tabId).catch(() => null);
      // A new tab in Firefox is at first a complete blank page, whose address we may not be told.
      if (tab && (tab.status !== "complete" || !tab.url?.startsWith("http"))) return;
      onUpdated.removeListener(look);
      onRemoved.removeListener(look);
      resolve(tab?.url === url);
    };
    onUpdated.addListener(look);
    onRemoved.addListener(look);
    look();
  });
}
