// Waiting with a limit. The limit counts only time in which this program ran, so Ctrl-Z or a closed
// lid is no time-out.

/** The clock is read this often. A gap of more than two ticks means that the program stood still. */
const TICK_MS = 100;

/**
 * @template T
 * @param {Promise<T>} work
 * @param {number | null} limitSeconds
 * @param {AbortSignal} [signal] ends the wait as the limit does
 * @returns {Promise<{seconds: number} & ({late: false, value: T} | {late: true})>} rejects if the
 *   work does so in time
 */
export async function within(work, limitSeconds, signal) {
  const limitMs = (limitSeconds ?? Infinity) * 1000;
  let waitedMs = 0;
  let readAt = performance.now();
  const read = () => {
    const now = performance.now();
    waitedMs += Math.min(now - readAt, 2 * TICK_MS);
    readAt = now;
    return waitedMs;
  };

  let giveUp = () => {};
  /** @type {Promise<{late: true}>} */
  const late = new Promise((resolve) => (giveUp = () => resolve({ late: true })));
  const nextTick = () => setTimeout(tick, Math.min(TICK_MS, limitMs - waitedMs));
  const tick = () => void (read() >= limitMs ? giveUp() : (timer = nextTick()));
  let timer = nextTick();
  signal?.addEventListener('abort', giveUp);
  if (signal?.aborted) giveUp();
  try {
    const done = work.then((value) => ({ late: /** @type {const} */ (false), value }));
    return { ...(await Promise.race([done, late])), seconds: read() / 1000 };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', giveUp);
  }
}
