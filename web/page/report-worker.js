// The Worker that reads and analyses results, so that a large file does not freeze the page.
// The core module's script comes just before this one.

import { Core } from '../../portable/core.js';

/** @import {Invocation, ReportOptions} from '../../portable/types.js' */

/** @type {Core} */
let core;
/** @type {import('../../portable/core.js').Reports} */
let reports;

const methods = {
  /** @param {Uint8Array} wasmBinary */
  async start(wasmBinary) {
    core = new Core(await /** @type {any} */ (self).createModule({ wasmBinary }));
    return core.maxResultsBytes;
  },

  /**
   * The earlier results stay if these are refused.
   * @param {{files: import('../../portable/types.js').ResultsFile[], options: ReportOptions}} what
   * @returns {import('../../portable/view.js').View}
   */
  open({ files, options }) {
    let opened = core.open(files);
    try {
      const view = JSON.parse(opened.render({ ...options, format: 'view' }).text);
      [reports, opened] = [opened, reports];
      return view;
    } finally {
      opened?.release();
    }
  },

  /** @param {{name: string, size: number}} file */
  checkSize: ({ name, size }) => core.checkSize(name, size),

  /** @param {ReportOptions} options */
  render: (options) => reports.render(options),

  /** @param {Invocation} invocation */
  conclude: (invocation) => reports.conclude(invocation),
};

/** @typedef {typeof methods} Methods */

self.onmessage = async ({ data: { method, argument }, ports: [port] }) => {
  try {
    port.postMessage({ value: await methods[/** @type {keyof Methods} */ (method)](argument) });
  } catch (error) {
    port.postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
