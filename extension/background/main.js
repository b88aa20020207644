// Connects the browser's events and the other parts' messages to what the extension does.

import { answer, askTab, Failure } from "../common/messages.js";
import { loadSettings } from "../common/settings.js";
import { entryFor } from "../common/sites.js";
import { analyze, connect } from "./service.js";
import { cardStyles, enterTab, showBadge, styleFrames } from "./tabs.js";

/** @import {BackgroundApi, Handlers} from "../common/messages.js" */

/** @type {Handlers<BackgroundApi>} */
const handlers = {
  async press({ tabId, anew }) {
    await settingsFor((await chrome.tabs.get(tabId)).url);
    await enterTab(tabId);
    return askTab(tabId, "scan", { scan: "press", anew });
  },
  analyze: async ({ page }, sender) => analyze(await settingsFor(sender.url), page),
  connect: async () => connect(await loadSettings()),
  cardStyles,
  async styleFrames({ allFrames }, { tab }) {
    if (tab?.id !== undefined) await styleFrames(tab.id, allFrames);
  },
  async changed({ summary }, { tab }) {
    if (tab?.id !== undefined) await showBadge(tab.id, summary);
  },
};
answer(handlers);

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({
    id: "selection",
    title: "Check the selection with spinglass",
    contexts: ["selection"],
  });
  if (reason === "install") await chrome.tabs.create({ url: "/welcome/welcome.html" });
});

chrome.contextMenus.onClicked.addListener(({ selectionText = "" }, tab) => {
  inTab(tab?.id, (tabId) => askTab(tabId, "checkSelection", { text: selectionText }));
});

chrome.commands.onCommand.addListener((command, tab) => {
  inTab(tab?.id, (tabId) => askTab(tabId, "step", { direction: command === "next-mark" ? 1 : -1 }));
});

// The browser tells us a tab's address only where we hold a permission.
chrome.tabs.onUpdated.addListener(async (tabId, change, { url }) => {
  if (!url || !(change.status || change.url)) return;
  const { whitelist, neverScan } = await loadSettings();
  if (entryFor(whitelist, url) && !entryFor(neverScan, url)) {
    inTab(tabId, () => askTab(tabId, "scan", { scan: "automatic" }));
  }
});

/**
 * The settings, unless they forbid reading this page.
 * @param {string | undefined} url
 */
async function settingsFor(url) {
  const settings = await loadSettings();
  const site = entryFor(settings.neverScan, url);
  if (site) throw new Failure("never-scan", `${site} is on your Never scan list, so nothing was sent.`);
  return settings;
}

/**
 * Acts in a tab when no popup is open. If the tab is closed to us or gone, there is nowhere to say so.
 * @param {number | undefined} tabId
 * @param {(tabId: number) => Promise<unknown>} act
 */
function inTab(tabId, act) {
  if (tabId === undefined) return;
  enterTab(tabId)
    .then(() => act(tabId))
    .catch(() => undefined);
}
