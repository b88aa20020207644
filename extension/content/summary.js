// Chooses the findings that the reader wants to see, and sums a scan up for the popup and the badge.

import { askBackground, summaryOf } from "../common/messages.js";
import { mergeFindings } from "../shared/marks.js";

/** @import {Settings} from "../common/settings.js" */
/** @import {Guide} from "../shared/types.js" */
/** @import {AnchoredFinding} from "./anchor.js" */

/**
 * @param {AnchoredFinding[]} findings
 * @param {Guide} guide
 * @param {Settings} settings
 * @param {Set<string>} dismissed
 */
export function sift(findings, guide, settings, dismissed) {
  const enabled = findings.filter(({ rule }) => !settings.disabledRules.includes(rule));
  const kept = enabled.filter(({ key }) => !dismissed.has(key));
  const wanted = kept.filter(({ severity }) => settings.showMild || severity !== "mild");
  const visible = wanted.filter(({ tier }) => !settings.hiddenTiers.includes(tier));
  const marks = mergeFindings(visible);
  const moves = guide.rules.flatMap(({ id, name, tier }) => {
    const own = visible.filter(({ rule }) => rule === id);
    return own.length ? { rule: id, name, tier, count: own.length, example: own[0].text } : [];
  });
  const counts = {
    marks: marks.length,
    mild: kept.filter(({ severity }) => severity === "mild").length,
    dismissed: mergeFindings(enabled.filter(({ key }) => dismissed.has(key))).length,
    tiers: guide.tiers.map((tier) => ({
      ...tier,
      count: wanted.filter((one) => one.tier === tier.id).length,
    })),
    moves: moves.sort((a, b) => b.count - a.count || a.tier - b.tier || a.name.localeCompare(b.name)),
  };
  return { marks, counts };
}

/**
 * Tells the badge, and the popup if it is open.
 * @param {Parameters<typeof summaryOf>[0]} known
 */
export function report(known) {
  const summary = summaryOf(known);
  // This fails once the extension has been updated or removed, and then nobody is left to tell.
  askBackground("changed", { summary }).catch(() => undefined);
  return summary;
}
