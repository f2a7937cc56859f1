// report-worker.js, seen from the page.

/* global TWINTICK_REPORT_WORKER_SOURCE */

import { requireWebAssembly } from './browser.js';
import { readBytes, readText } from './embedded.js';

/** @import {Methods} from './report-worker.js' */

/** @type {ReturnType<typeof start> | undefined} */
let starting;

async function start() {
  requireWebAssembly();
  const parts = [await readText('wasm/core.js'), '\n;', TWINTICK_REPORT_WORKER_SOURCE];
  const worker = new Worker(URL.createObjectURL(new Blob(parts, { type: 'text/javascript' })));
  /** @type {Promise<never>} */
  const broken = new Promise((_, reject) => {
    worker.onerror = (event) => reject(new Error(`the analysis failed: ${event.message}`));
  });

  /**
   * @template {keyof Methods} M
   * @param {M} method
   * @param {Parameters<Methods[M]>[0]} argument
   * @returns {Promise<Awaited<ReturnType<Methods[M]>>>}
   */
  async function call(method, argument) {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ method, argument }, [port2]);
    const answered = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    const { value, failure } = await Promise.race([answered, broken]);
    port1.close();
    if (failure !== undefined) throw new Error(failure);
    return value;
  }

  return { call, maxResultsBytes: await call('start', await readBytes('wasm/core.wasm')) };
}

export function reporter() {
  return (starting ??= start());
}
