// Asks the service's models: for a reading of a page, and for a rewrite of a passage.

import { Failure, noticeOf } from "../common/messages.js";
import { accepting } from "../shared/models.js";
import { awake } from "./awake.js";
import { bodyOf, MODEL_SECONDS, request, send } from "./service.js";

/** @import {Subject} from "../common/messages.js" */
/** @import {Settings} from "../common/settings.js" */
/** @import {Model, ReadingEvent, Rewrite} from "../common/types.js" */

/**
 * Serves one reading over a tab's port. A reply to a message would be cut off after five minutes, and a port
 * also tells us when the tab has gone, which stops the models.
 * @param {chrome.runtime.Port} port
 * @param {() => Promise<Settings>} allowedSettings
 */
export function serveReading(port, allowedSettings) {
  const gone = new AbortController();
  port.onDisconnect.addListener(() => gone.abort());
  const tell = (/** @type {ReadingEvent} */ event) => gone.signal.aborted || port.postMessage(event);
  port.onMessage.addListener(async (/** @type {Subject} */ subject) => {
    try {
      await awake(read(await allowedSettings(), subject, tell, gone.signal));
    } catch (error) {
      tell({ event: "failed", failure: noticeOf(error) });
    }
  });
}

/**
 * @param {Settings} settings
 * @param {Subject} subject
 * @param {(event: ReadingEvent) => unknown} tell
 * @param {AbortSignal} signal
 */
async function read(settings, subject, tell, signal) {
  const body = { ...(await bodyOf(settings, subject)), images: subject.images, ...accepting(subject.models) };
  const response = await send(settings, "/v1/second-reader", body, signal);
  const chunks = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = await chunks?.read().catch(() => undefined);
    if (!chunk || chunk.done) throw new Failure("cut-off", "The service stopped before the reading ended.");
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.event === "done") return tell({ event: "done" });
      tell(event);
    }
  }
}

/**
 * @param {Settings} settings
 * @param {{passage: string, marked: string, model: Model}} asked
 */
export function rewrite(settings, { passage, marked, model }) {
  const body = { passage, marked, model: model.name, send_to: [model.destination] };
  return /** @type {Promise<Rewrite>} */ (awake(request(settings, "/v1/rewrite", body, MODEL_SECONDS)));
}
