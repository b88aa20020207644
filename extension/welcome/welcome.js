// The page that opens on first install.

import { testConnection } from "../common/connection.js";
import { loadSettings } from "../common/settings.js";
import { byId } from "../shared/elements.js";

byId("test", HTMLButtonElement).addEventListener("click", () =>
  testConnection(byId("service-status", HTMLElement)),
);
byId("address", HTMLElement).textContent = (await loadSettings()).address;
