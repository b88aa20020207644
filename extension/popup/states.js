// The popup's views while there are no results: waiting, cleared and failed. Each says what to do next.

import { button, element } from "../shared/elements.js";

/** @import {Summary} from "../common/messages.js" */

/** @type {Record<string, string>} */
const TITLES = {
  "service-down": "The service is not running",
  "api-version": "An update is needed",
  "closed-page": "This page cannot be scanned",
  "never-scan": "Not scanned",
  "not-english": "This page is not in English",
  "no-words": "Nothing to read here",
  unreadable: "Nothing to read here",
};
const NOT_WORTH_RETRYING = ["closed-page", "never-scan"];

/**
 * @param {Summary} summary
 * @param {() => unknown} scanAnew
 */
export function state({ status, failure }, scanAnew) {
  const scan = (/** @type {string} */ label) => button(label, scanAnew, { id: "scan", class: "primary" });
  if (status === "scanning") return section("Reading the page…", "This usually takes less than a second.");
  if (!failure) return section("Marks cleared", "The page is as it was.", scan("Scan again"));
  const title = TITLES[failure.code] ?? "The scan failed";
  if (failure.code !== "service-down") {
    return section(
      title,
      failure.message,
      NOT_WORTH_RETRYING.includes(failure.code) ? null : scan("Try again"),
    );
  }
  return section(
    title,
    `${failure.message} Start it in a terminal:`,
    element("code", { class: "command" }, "spinglass serve"),
    element(
      "p",
      { class: "muted" },
      "In a checkout of the project, use ",
      element("code", {}, "make run"),
      ".",
    ),
    scan("Try again"),
  );
}

/**
 * @param {string} title
 * @param {string} text
 * @param {...(Node | null)} rest
 */
function section(title, text, ...rest) {
  const heading = element("h2", { class: "lead" }, title);
  return element("section", { class: "state" }, heading, element("p", { role: "status" }, text), ...rest);
}
