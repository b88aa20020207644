// A model's part of a card: its own findings, and a neutral rewrite on request.

import { action, entryHead, voice } from "./card-content.js";
import { element } from "./elements.js";
import { whereIs } from "./models.js";

/** @import {Finding, Guide, Model, Rewrite} from "./types.js" */

/**
 * @typedef {Finding & {reader: string, name: string, description: string, reason: string}} NamedFinding
 * @typedef {{start: number, end: number}} Span
 * @typedef {{text: string, blocks: Span[]}} Blocks
 */

// The service takes 2,000 characters. This much on each side of a mark leaves room for the longest mark.
const MOST_CONTEXT = 400;
// A sentence that seems to end in one of these goes on.
const TITLE = /\b(Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|St|[A-Z])\.\s*$/;

/**
 * @param {Finding} finding
 * @returns {finding is NamedFinding}
 */
export function isByModel(finding) {
  return "reader" in finding;
}

/**
 * @param {Finding[]} findings
 * @param {Guide} guide
 */
export function modelEntries(findings, guide) {
  return findings.filter(isByModel).flatMap((finding) => {
    const tier = guide.tiers.find(({ id }) => id === finding.tier);
    if (!tier) return [];
    return element(
      "div",
      { class: "entry", "data-tier": String(tier.id) },
      entryHead(tier, finding),
      element("h2", {}, finding.name),
      element(
        "p",
        { class: "voice muted" },
        "Marked by ",
        element("strong", {}, finding.reader),
        ", a language model. It can be wrong.",
      ),
      voice(finding),
      element("p", { class: "muted" }, finding.description),
      finding.reason
        ? element("p", { class: "ask" }, element("strong", {}, "Its reason: "), finding.reason)
        : null,
    );
  });
}

/**
 * @param {Span} mark
 * @param {Blocks} around The text that the mark is in.
 * @param {Model} model
 * @param {object} host
 * @param {(asked: {passage: string, marked: string}) => Promise<Rewrite>} host.request
 * @param {(error: unknown) => string} host.explain
 * @param {() => unknown} host.onResize
 */
export function rewriteOffer(mark, around, model, { request, explain, onResize }) {
  const status = element(
    "p",
    { class: "muted", role: "status" },
    `Sends this sentence to ${whereIs(model)}.`,
  );
  const marked = around.text.slice(mark.start, mark.end);
  let isAsking = false;
  const ask = action("Neutral rewrite", async () => {
    if (isAsking) return;
    isAsking = true;
    status.textContent = `Asking ${model.name}…`;
    onResize();
    try {
      const passage = sentenceAround(mark, around);
      status.replaceChildren(...outcomeOf(await request({ passage, marked })));
      ask.remove();
    } catch (error) {
      status.textContent = explain(error);
    }
    isAsking = false;
    onResize();
  });
  return element("div", { class: "rewrite" }, ask, status);
}

/** @param {Rewrite} answer */
function outcomeOf({ reader, rewrite, added }) {
  if (rewrite) return [`Rewritten by ${reader}:`, element("span", { class: "words" }, rewrite)];
  const additions = new Intl.ListFormat("en").format(added.map((kind) => `a ${kind}`));
  return [`The rewrite by ${reader} was discarded${additions && `: it added ${additions}`}.`];
}

/**
 * @param {Span} mark
 * @param {Blocks} around
 */
function sentenceAround({ start, end }, { text, blocks }) {
  const from = Math.max(blocks.findLast((block) => block.start <= start)?.start ?? 0, start - MOST_CONTEXT);
  const to = Math.min(blocks.find((block) => block.end >= end)?.end ?? end, end + MOST_CONTEXT);
  const around = text.slice(from, to).replaceAll("\n", " ");
  const ends = [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(around)]
    .filter(({ segment }) => !TITLE.test(segment))
    .map(({ index, segment }) => index + segment.length);
  const first = ends.findLast((at) => at <= start - from) ?? 0;
  const last = ends.find((at) => at >= end - from);
  return around.slice(first, last).trim().toWellFormed();
}
