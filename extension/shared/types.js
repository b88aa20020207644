// The shapes that the service sends. Offsets count UTF-16 units of `document.text`.

/**
 * @typedef {1 | 2 | 3} TierId
 * @typedef {"mild" | "moderate" | "strong"} Severity
 * @typedef {"headline" | "standfirst" | "heading" | "body" | "quote" | "caption"} Role
 *
 * @typedef {object} Finding
 * @property {string} rule
 * @property {TierId} tier
 * @property {Severity} severity
 * @property {number} start
 * @property {number} end
 * @property {string} text
 * @property {boolean} quoted
 * @property {string | null} speaker
 * @property {string | null} [plain] The plain word for this very term, where the pack has one.
 * @property {number | null} [page] In a PDF.
 * @property {number | null} [time] Seconds into a recording.
 *
 * @typedef {{id: number, role: Role, start: number, end: number}} DocumentBlock
 * @typedef {{code: string, message: string}} Notice
 *
 * @typedef {object} Analysis
 * @property {{version: string, hash: string}} pack
 * @property {{text: string, words: number, blocks: DocumentBlock[]}} document
 * @property {Finding[]} findings
 * @property {Notice[]} notices
 *
 * @typedef {{name: string, destination: string, local: boolean}} Model
 * @typedef {{reader: string, rewrite: string | null, added: string[]}} Rewrite
 *
 * @typedef {{id: TierId, name: string, works_through: string}} Tier
 * @typedef {{id: string, name: string, description: string, default: boolean}} Domain
 * @typedef {{what: string, why: string, ask: string, fine_when: string, plainer: string}} GuideEntry
 * @typedef {{id: string, name: string, category: string, tier: TierId, domain: string, guide: GuideEntry}} Rule
 *
 * @typedef {object} Guide The answer of `/v1/rules`.
 * @property {Tier[]} tiers
 * @property {Domain[]} domains
 * @property {Rule[]} rules
 * @property {string} [address] Where the Field Guide's pages are. The caller adds it.
 */

export {};
