// Writes a page's skeleton: its metadata, and the tags and classes around its text. Nothing else is sent.

/** @import {TextBlock} from "./text-block.js" */

const KEPT_TAGS =
  /^(article|aside|blockquote|d[dlt]|dialog|figcaption|figure|footer|form|h[1-6]|header|li|main|nav|[ou]l|p|pre|section|table|tbody|t[dhr]|thead)$/;
const TEXT_TAGS = /^(d[dt]|figcaption|h[1-6]|li|p|pre|t[dh])$/;
const KEPT_ATTRIBUTES = ["id", "class", "role", "itemprop"];
// A list of what may go, since a head also holds session tokens.
const METADATA =
  /^((og|article|twitter|dc|dcterms|citation|parsely|sailthru)[:._-].+|author|byl|description|(news_)?keywords|section|(pub|publish_?)?date|datePublished|articleSection|application-name)$/i;

export class Skeleton {
  #html = "";
  /** @type {Element[]} */
  #path = [];
  /** How many of the path's elements are written. One that holds no text never is. */
  #written = 0;

  get depth() {
    return this.#path.length;
  }

  /** @param {Element} element */
  enter(element) {
    this.#path.push(element);
  }

  leave() {
    const element = this.#path.pop();
    if (element && this.#written > this.depth) {
      this.#html += `</${tagOf(element)}>`;
      this.#written = this.depth;
    }
  }

  /**
   * @param {TextBlock} block
   * @param {number} depth That of the element whose block it is.
   */
  add({ id, text, links }, depth) {
    for (; this.#written < depth; this.#written++) {
      const element = this.#path[this.#written];
      this.#html += `<${tagOf(element)}${attributes(element, KEPT_ATTRIBUTES)}>`;
    }
    const tag = TEXT_TAGS.test(this.#path[depth - 1].localName) ? "span" : "p";
    let content = "";
    let at = 0;
    for (const [start, end] of links) {
      content += `${escaped(text.slice(at, start))}<a href="#">${escaped(text.slice(start, end))}</a>`;
      at = end;
    }
    this.#html += `<${tag} data-block="${id}">${content}${escaped(text.slice(at))}</${tag}> `;
  }

  toString() {
    const language = attributes(document.documentElement, ["lang"]);
    return `<html${language}><head>${head()}</head><body>${this.#html}</body></html>`.toWellFormed();
  }
}

function head() {
  const parts = [`<title>${escaped(document.title)}</title>`];
  for (const meta of document.querySelectorAll("meta[content]")) {
    const names = ["name", "property", "itemprop"].filter((name) =>
      METADATA.test(meta.getAttribute(name) ?? ""),
    );
    if (names.length) parts.push(`<meta${attributes(meta, [...names, "content"])}>`);
  }
  const canonical = document.querySelector("link[rel=canonical]");
  if (canonical) parts.push(`<link${attributes(canonical, ["rel", "href"])}>`);
  for (const { textContent } of document.querySelectorAll('script[type="application/ld+json"]')) {
    parts.push(`<script type="application/ld+json">${textContent?.replaceAll("<", "\\u003c")}</script>`);
  }
  return parts.join("");
}

/** @param {Element} element */
function tagOf({ localName }) {
  return KEPT_TAGS.test(localName) ? localName : "div";
}

/**
 * @param {Element} element
 * @param {string[]} names
 */
function attributes(element, names) {
  // The body's classes describe the whole site ("has-sidebar"), and would mislead on a wrapper.
  if (element.localName === "body") return "";
  const present = names.filter((name) => element.hasAttribute(name));
  return present.map((name) => ` ${name}="${escaped(element.getAttribute(name) ?? "")}"`).join("");
}

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
