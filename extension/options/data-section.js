// The options' export, import and forgetting.

import { forgetAllDismissed } from "../common/dismissals.js";
import { loadSettings, saveSettings } from "../common/settings.js";
import { removeFromWhitelist } from "../common/site-lists.js";
import { byId, element } from "../shared/elements.js";
import { counted } from "../shared/wording.js";
import { exported, imported } from "./settings-file.js";
import { tell } from "./status.js";

export function setUpData() {
  const picker = byId("import-file", HTMLInputElement);
  byId("import", HTMLButtonElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await importFile(file);
    picker.value = "";
  });
  byId("export", HTMLButtonElement).addEventListener("click", async () => {
    const href = URL.createObjectURL(
      new Blob([exported(await loadSettings())], { type: "application/json" }),
    );
    element("a", { href, download: "spinglass-settings.json" }).click();
  });
  byId("forget", HTMLButtonElement).addEventListener("click", async () => {
    tell("data", "good", `Forgot the marks dismissed on ${counted(await forgetAllDismissed(), "page")}.`);
  });
}

/** @param {File} file */
async function importFile(file) {
  let settings;
  try {
    settings = imported(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return tell("data", "bad", `${error instanceof Error ? error.message : error} Nothing was changed.`);
  }
  const before = await loadSettings();
  for (const site of before.whitelist)
    if (!settings.whitelist.includes(site)) await removeFromWhitelist(site);
  // One service's token must not be shown to another.
  const moved = settings.address !== before.address;
  await saveSettings({ ...settings, token: moved ? "" : before.token });
  tell("data", "good", `Settings imported.${moved ? ` Pages now go to ${settings.address}.` : ""}`);
}
