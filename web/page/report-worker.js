// The Worker that reads and analyses results, so that a large file does not freeze the page.
// The core module's script comes just before this one.

import { Core } from '../../portable/core.js';

/** @import {Invocation, ReportOptions, ResultsFile} from '../../portable/types.js' */

/** @type {Core} */
let core;
/** @type {import('../../portable/core.js').Reports} */
let reports;

/**
 * @param {typeof reports} opened
 * @param {ReportOptions} options
 * @returns {import('../../portable/view.js').View}
 */
const viewOf = (opened, options) => JSON.parse(opened.render({ ...options, format: 'view' }).text);

/** @param {ResultsFile} file @param {ReportOptions} options */
function viewAlone(file, options) {
  const alone = core.open([file]);
  try {
    return viewOf(alone, { ...options, baseline: '', relative_to: '' });
  } finally {
    alone.release();
  }
}

const methods = {
  /** @param {Uint8Array} wasmBinary */
  async start(wasmBinary) {
    core = new Core(await /** @type {any} */ (self).createModule({ wasmBinary }));
    return core.maxResultsBytes;
  },

  /**
   * The earlier results stay if these are refused.
   * @param {{files: ResultsFile[], options: ReportOptions}} what
   */
  open({ files, options }) {
    let opened = core.open(files);
    try {
      const view = viewOf(opened, options);
      const comparisons = (files.length > 1 ? opened.comparisons : []).map((file) => ({
        name: file.name,
        view: viewAlone(file, options),
      }));
      [reports, opened] = [opened, reports];
      return { view, comparisons };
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
