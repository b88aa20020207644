// The popup's row of tabs, worked by pointer and by arrow keys.

import { byId } from "../shared/elements.js";

const tabs = [...document.querySelectorAll("button")].filter((one) => one.getAttribute("role") === "tab");

/** @param {string} panel Its id. */
export function openTab(panel) {
  for (const tab of tabs) {
    const isOpen = panelOf(tab) === panel;
    tab.setAttribute("aria-selected", String(isOpen));
    tab.tabIndex = isOpen ? 0 : -1;
    byId(panelOf(tab), HTMLElement).hidden = !isOpen;
  }
}

/**
 * @param {string} panel
 * @param {boolean} isOffered
 */
export function offerTab(panel, isOffered) {
  byId(`tab-${panel}`, HTMLElement).hidden = !isOffered;
  if (!isOffered && !byId(panel, HTMLElement).hidden) openTab("marks");
}

/** @param {HTMLElement} tab */
function panelOf(tab) {
  return tab.getAttribute("aria-controls") ?? "";
}

for (const tab of tabs) {
  // A panel can scroll, so the keyboard must reach it.
  byId(panelOf(tab), HTMLElement).tabIndex = 0;
  tab.addEventListener("click", () => openTab(panelOf(tab)));
  tab.addEventListener("keydown", ({ key }) => {
    const offered = tabs.filter(({ hidden }) => !hidden);
    const at = offered.indexOf(tab);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % offered.length, Home: 0, End: -1 }[key];
    const next = to === undefined ? undefined : offered.at(to);
    next?.click();
    next?.focus();
  });
}
openTab("overview");
