// Searches the Field Guide as the reader types. The service does the search, so the form works without this.

import { byId } from "/static/shared/elements.js";
import { ask, messageOf } from "./api.js";

// Shorter than a pause between words, longer than one between letters.
const PAUSE_MS = 180;

const form = byId("search", HTMLFormElement);
const count = byId("count", HTMLElement);
let running = new AbortController();
let timer = 0;

async function search() {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const filled = [...new FormData(form)].filter(([, value]) => value).map((pair) => pair.map(String));
  const address = filled.length ? `/guide?${new URLSearchParams(filled)}` : "/guide";
  try {
    const html = await (await ask(address, undefined, signal)).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    count.textContent = page.getElementById("count")?.textContent ?? "";
    byId("found", HTMLElement).replaceChildren(...(page.getElementById("found")?.children ?? []));
    history.replaceState(null, "", address);
  } catch (error) {
    if (!signal.aborted) count.textContent = messageOf(error);
  }
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = window.setTimeout(search, PAUSE_MS);
});
