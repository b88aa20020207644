// The one place that talks to the service.

import { Failure } from "../common/messages.js";

/** @import {Health, Page} from "../common/messages.js" */
/** @import {Settings} from "../common/settings.js" */
/** @import {Analysis, Guide} from "../shared/types.js" */

const API = 1;
// Chromium ends a service worker whose request has had no answer for 30 seconds.
const TIMEOUT_SECONDS = 28;

/** @type {{hash: string, guide: Guide} | null} */
let cached = null;

/**
 * Checks that the service speaks our API, and gets the Field Guide of its pack.
 * @param {Settings} settings
 * @returns {Promise<{health: Health, guide: Guide}>}
 */
export async function connect(settings) {
  const health = /** @type {Health} */ (await request(settings, "/v1/health"));
  if (typeof health?.api !== "number") throw notOurs(settings);
  if (health.api < API) {
    throw new Failure(
      "api-version",
      "The service is older than this extension. Update spinglass and start it again.",
    );
  }
  if (health.api > API) {
    throw new Failure(
      "api-version",
      "The service is newer than this extension. Update the extension, then reload it on the browser’s extensions page.",
    );
  }
  if (cached?.hash !== health.pack.hash) {
    cached = { hash: health.pack.hash, guide: /** @type {Guide} */ (await request(settings, "/v1/rules")) };
  }
  return { health, guide: cached.guide };
}

/**
 * @param {Settings} settings
 * @param {Page} page
 * @returns {Promise<{analysis: Analysis, guide: Guide}>} The guide holds only the rules that found something.
 */
export async function analyze(settings, page) {
  const { guide } = await connect(settings);
  // Settings can outlive a rule or a domain, and the service refuses names that it does not know.
  const body = {
    page,
    offsets: "utf16",
    domains: settings.domains?.filter((id) => guide.domains.some((domain) => domain.id === id)),
    disabled_rules: settings.disabledRules.filter((id) => guide.rules.some((rule) => rule.id === id)),
  };
  const ask = () => request(settings, "/v1/analyze", body);
  // A worker that dies takes its requests with it. An analysis changes nothing, so it is safe to ask again.
  const askAgain = (/** @type {Failure} */ failure) =>
    ["service-down", "not-spinglass"].includes(failure.code) ? ask() : Promise.reject(failure);
  const analysis = /** @type {Analysis} */ (await ask().catch(askAgain));
  const found = new Set(analysis.findings.map((finding) => finding.rule));
  const rules = guide.rules.filter((rule) => found.has(rule.id));
  return { analysis, guide: { ...guide, rules, address: `${settings.address}/guide` } };
}

/**
 * @param {Settings} settings
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<unknown>}
 */
async function request(settings, path, body) {
  const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
  if (settings.token) headers.set("Authorization", `Bearer ${settings.token}`);
  let response;
  try {
    response = await fetch(settings.address + path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers,
      cache: "no-store",
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    });
  } catch (error) {
    if (error instanceof DOMException && error.name === "TimeoutError") {
      throw new Failure("timeout", `The service gave no answer in ${TIMEOUT_SECONDS} seconds. Try again.`);
    }
    throw new Failure("service-down", `Nothing answers at ${settings.address}.`);
  }
  if (response.status === 401) {
    const problem = settings.token ? "refused the token" : "wants a token";
    throw new Failure("token", `The service ${problem}. Enter its token in the options.`);
  }
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw answer?.error?.message ? new Failure(answer.error.code, answer.error.message) : notOurs(settings);
}

/** @param {Settings} settings */
function notOurs({ address }) {
  return new Failure(
    "not-spinglass",
    `What answers at ${address} is not spinglass. Check the address in the options.`,
  );
}
