// Runs long work in short slices, so that the page stays responsive.

// Half a frame at 60 Hz, and far below the 50 ms at which a task counts as long.
const SLICE_MS = 8;

/**
 * @template Result
 * @param {Generator<void, Result>} work It yields wherever it may be paused.
 * @returns {Promise<Result>}
 */
export async function paced(work) {
  for (;;) {
    await nextTask();
    const until = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < until);
  }
}

/** Timers crawl in a tab that is not in front, and messages do not. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * Runs work that `paced` could, without a pause.
 * @template Value
 * @param {Generator<void, Value>} work
 */
export function atOnce(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
