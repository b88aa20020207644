// Gives the report on a saved item's page its card, and "Balance your reading".

import { enliven } from "/static/report/enliven.js";
import { byId, element } from "/static/shared/elements.js";
import { ask, messageOf } from "./api.js";
import { balanceSection } from "./balance.js";
import { offerRewrites } from "./rewrite.js";

const report = byId("saved-report", HTMLElement);
enliven(report);
offerRewrites();
ask(`/v1${location.pathname}`)
  .then(async (reply) => balanceSection((await reply.json()).analysis))
  .catch((error) => element("p", { class: "notice" }, messageOf(error)))
  .then((section) => report.querySelector(".colophon")?.before(section));
