// The shapes of the service's scores, library and second reader. Those of marks are in shared/types.js.

/** @import {Analysis, Finding, Guide, Notice} from "../shared/types.js" */

/**
 * @typedef {object} BiasScore
 * @property {number} score
 * @property {string} band
 * @property {"low" | "medium" | "high"} confidence
 * @property {number | null} percentile
 * @property {string} caveat
 * @property {{id: string, score: number | null}[]} groups
 * @property {{count: number}} not_applicable
 * @property {{count: number}} not_assessed
 *
 * @typedef {{name?: string | null, words: number, findings: number, per_thousand: number | null}} Track
 * @typedef {{side: string, intensity: string | null, against?: string | null}} Lean
 * @typedef {{dispute: Lean, economic: Lean, social: Lean}} Leaning
 *
 * @typedef {import("../shared/types.js").Model} Model
 * @typedef {Finding & {category: string, reason: string, figure: number | null}} ModelFinding
 *
 * @typedef {object} Run
 * @property {string} reader
 * @property {"done" | "partial" | "failed"} status
 * @property {ModelFinding[]} findings
 * @property {{count: number}} discarded
 * @property {BiasScore | null} bias_score
 * @property {string | null} summary
 * @property {Notice[]} notices
 *
 * @typedef {object} Scored
 * @property {{genre: string, genre_reason: string}} document
 * @property {{domains: string[]}} settings
 * @property {BiasScore | null} bias_score
 * @property {{author: Track, speakers: Track[]} | null} bs_score
 * @property {Leaning | null} leaning
 * @property {string | null} summary
 * @property {Run[]} runs
 *
 * @typedef {Analysis & Scored} ScoredAnalysis
 * @typedef {{groups: {id: string, name: string}[], categories: {id: string, name: string, description: string}[]}} Catalogue
 * @typedef {{analysis: ScoredAnalysis, guide: Guide & Catalogue, models: Model[]}} Result
 *
 * @typedef {{event: "progress", reader: string, done: number, total: number}
 *   | {event: "run", run: Run} | {event: "done"} | {event: "failed", failure: Notice}} ReadingEvent
 * @typedef {import("../shared/types.js").Rewrite} Rewrite
 *
 * @typedef {{name: string, verdict: "higher" | "lower" | "similar" | "unknown", message: string}} Contrast
 * @typedef {{item: number | null, publication: Contrast | null, authors: Contrast[]}} Comparison
 * @typedef {{comparison: Comparison, collections: {name: string}[]}} Standing A page's, in the library.
 * @typedef {{id: number, status: "added" | "known" | "updated"}} Saved
 */

export {};
