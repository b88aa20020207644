// Gives the report on a saved item's page its card.

import { enliven } from "/static/report/enliven.js";
import { byId } from "/static/shared/elements.js";

enliven(byId("saved-report", HTMLElement));
