// "Balance your reading", under a report. Nothing is looked for until the reader presses its button.

import { element, toggle } from "/static/shared/elements.js";
import { ask, messageOf } from "./api.js";
import { linksOf } from "./balance-links.js";

/** @import {FullAnalysis} from "./api.js" */

/**
 * @typedef {{words: string, destination: string | null, most_searches: number}} Plan
 * @typedef {{name: string, destination: string, local: boolean}} Model
 */

/** @param {FullAnalysis} analysis */
export function balanceSection(analysis) {
  const status = element("p", { role: "status", class: "muted" });
  const section = element(
    "section",
    { class: "panel balance screen-only" },
    element("link", { rel: "stylesheet", href: "/static/balance.css" }),
    element("h3", {}, isClaim(analysis) ? "Where to check this" : "Balance your reading"),
    status,
  );
  // These two requests go to the service alone, which sends nothing on.
  Promise.all([ask("/v1/balance/plan", { analysis }), ask("/v1/second-reader")])
    .then((replies) => Promise.all(replies.map((reply) => reply.json())))
    .then(([plan, { models }]) => status.before(formOf(analysis, plan, models[0], status)))
    .catch((error) => say(status, messageOf(error), true));
  return section;
}

/**
 * @param {FullAnalysis} analysis
 * @param {Plan} plan
 * @param {Model | undefined} model
 * @param {HTMLElement} status
 */
function formOf(analysis, plan, model, status) {
  const words = element("input", { value: plan.words, required: "", autocomplete: "off", dir: "auto" });
  const label = isClaim(analysis) ? "Find where to check" : "Find other coverage";
  const submit = element("button", { class: "primary" }, label);
  const searches = toggle(Boolean(plan.destination), () => {});
  const asksModel = toggle(false, () => {});
  const form = element(
    "form",
    {},
    element("div", { class: "balance-ask" }, element("label", {}, "Words to look for", words), submit),
    plan.destination ? switchOf(searches, searchWarning(plan)) : libraryOnly(),
    model ? switchOf(asksModel, modelWarning(model)) : null,
  );
  const results = element("div", { class: "balance-results" });
  status.after(results);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // A disabled button would lose the focus, and a second press would spend three more searches.
    if (submit.ariaDisabled === "true") return;
    submit.ariaDisabled = "true";
    say(status, searches.checked ? "Searching…" : "Looking in the library…");
    const reader = model && asksModel.checked ? { model: model.name, send_to: [model.destination] } : {};
    try {
      const body = { analysis, words: words.value, search: searches.checked, ...reader };
      const found = await (await ask("/v1/balance", body)).json();
      const count = found.coverage.length + found.sources.length;
      results.replaceChildren(...linksOf(found));
      form.closest("section")?.classList.remove("screen-only");
      say(status, count ? `${count} link${count === 1 ? "" : "s"}. ${found.slant.reason}` : "No links.");
    } catch (error) {
      say(status, messageOf(error), true);
    }
    submit.ariaDisabled = "false";
  });
  form.classList.add("screen-only");
  return form;
}

/** @param {FullAnalysis} analysis */
function isClaim({ document }) {
  return "genre" in document && document.genre === "claim";
}

/** @param {Plan} plan */
function searchWarning({ destination, most_searches }) {
  return (
    `Search the web as well as your library. These words go to ${destination} and on to its search engines, ` +
    `in at most ${most_searches} searches. One may name outlets on the other side. The text is not sent.`
  );
}

/** @param {Model} model */
function modelWarning({ name, destination, local }) {
  const where = `${destination}, ${local ? "on this machine" : "so they leave this machine"}`;
  return `Ask ${name} what each link adds. Part of the text, and the links’ titles and snippets, go to ${where}.`;
}

function libraryOnly() {
  return element(
    "p",
    { class: "caveat" },
    "This looks in your library, and searches nowhere else. To search the web too, set ",
    element("code", {}, "SPINGLASS_SEARCH_URL"),
    " to a SearXNG instance.",
  );
}

/**
 * @param {HTMLInputElement} input
 * @param {string} label
 */
function switchOf(input, label) {
  return element("label", { class: "switch" }, input, element("span", {}, label));
}

/**
 * @param {HTMLElement} status
 * @param {string} text
 */
function say(status, text, failed = false) {
  status.textContent = text;
  status.className = failed ? "bad" : "muted";
}
