// Draws the links of a balance. Titles and snippets come from strangers' pages, and stay text.

import { element } from "/static/shared/elements.js";

/**
 * @typedef {{line: string | null, factual: string | null, source: string, date: string}} Rating
 *
 * @typedef {object} Link
 * @property {string} title
 * @property {string} snippet
 * @property {string | null} url
 * @property {string} outlet
 * @property {number | null} item
 * @property {string | null} published
 * @property {string | null} kind
 * @property {Rating | null} rating
 * @property {boolean} other_side
 * @property {string} adds
 * @property {string | null} adds_by
 *
 * @typedef {object} Balance
 * @property {boolean} claim
 * @property {Link[]} coverage
 * @property {Link[]} sources
 * @property {{query: string, results: number | null}[]} searches
 * @property {{message: string}[]} notices
 * @property {string} caveat
 */

/** @param {Balance} found */
export function linksOf({ claim, coverage, sources, searches, notices, caveat }) {
  const groups = [
    group("Other coverage", coverage),
    group(claim ? "Fact-checks, data and primary sources" : "Data and primary sources", sources),
  ];
  return [
    ...notices.map(({ message }) => element("p", { class: "notice" }, ...withCode(message))),
    ...(claim ? groups.reverse() : groups).flat(),
    ...(coverage.length + sources.length ? [element("p", { class: "caveat" }, caveat)] : []),
    ...(searches.length ? [sent(searches)] : []),
  ];
}

/**
 * @param {string} heading
 * @param {Link[]} links
 */
function group(heading, links) {
  return links.length
    ? [element("h4", {}, heading), element("ul", { class: "balance-links" }, ...links.map(card))]
    : [];
}

/** @param {Link} link */
function card(link) {
  const labels = [link.other_side && "other side", link.kind];
  const title = link.url
    ? element("a", { href: link.url, target: "_blank", rel: "noreferrer", dir: "auto" }, link.title)
    : element("bdi", {}, link.title);
  return element(
    "li",
    {},
    element(
      "p",
      { class: "balance-outlet" },
      element("bdi", {}, link.outlet),
      link.published ? element("span", { class: "muted" }, link.published) : null,
      ...labels.map((label) => (label ? element("span", { class: "balance-label" }, label) : null)),
      link.item
        ? element("a", { href: `/library/items/${link.item}`, target: "_blank" }, "in your library")
        : null,
    ),
    element("p", { class: "balance-title" }, title),
    link.snippet ? element("p", { class: "muted", dir: "auto" }, link.snippet) : null,
    element(
      "p",
      {},
      element("strong", {}, link.adds_by ? `Adds, says ${link.adds_by}: ` : "Adds: "),
      link.adds,
    ),
    element("p", { class: "caveat" }, rated(link.rating)),
  );
}

/** @param {Rating | null} rating */
function rated(rating) {
  if (!rating) return "Unrated";
  const parts = [rating.line, rating.factual && `factual reporting ${rating.factual}`];
  return `Rated ${parts.filter(Boolean).join(", ")} (${rating.source}, ${rating.date})`;
}

/** @param {Balance["searches"]} searches */
function sent(searches) {
  const rows = searches.map(({ query, results }) =>
    element("li", {}, element("code", {}, query), results === null ? " failed" : ` found ${results}`),
  );
  const summary = element("summary", {}, "The searches that were sent");
  return element("details", { class: "small screen-only" }, summary, element("ol", {}, ...rows));
}

/** @param {string} message A command in it stands between backticks. */
function withCode(message) {
  return message.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
}
