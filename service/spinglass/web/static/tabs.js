// A row of tabs. The address's fragment names the open one, so a tab can be linked to.

/**
 * @param {HTMLElement} list
 * @param {(name: string) => unknown} onOpen
 */
export function setUpTabs(list, onOpen) {
  const tabs = [...list.querySelectorAll("button")];
  const nameOf = (/** @type {HTMLElement} */ tab) => tab.id.replace("tab-", "");

  /** @param {HTMLElement} chosen */
  function open(chosen) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      document.getElementById(`${nameOf(tab)}-panel`)?.toggleAttribute("hidden", tab !== chosen);
    }
    onOpen(nameOf(chosen));
  }

  const named = () => tabs.find((tab) => `#${nameOf(tab)}` === location.hash);
  tabs.forEach((tab, at) => {
    tab.addEventListener("click", () => {
      history.replaceState(null, "", `#${nameOf(tab)}`);
      open(tab);
    });
    tab.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      tabs.at(to)?.focus();
      tabs.at(to)?.click();
    });
  });
  addEventListener("hashchange", () => {
    const tab = named();
    if (tab) open(tab);
  });
  open(named() ?? tabs[0]);
}
