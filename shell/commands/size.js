// `twintick size`: finds or builds what ships, and hands the core what is in it.

import { statSync } from 'node:fs';
import os from 'node:os';
import pLimit from 'p-limit';
import { UserError } from '../../portable/errors.js';
import { sizeReport } from '../page/html-report.js';
import { readShipped } from '../size/read.js';
import { log, print } from '../terminal/text.js';
import { parcelsFor } from './parcels.js';

/** @param {import('./job.js').Job} job */
export async function size(job) {
  const { core, outputs } = job;
  const parcels = await parcelsFor(job);
  const largest = parcels
    .flatMap(({ files }) => files)
    .reduce((most, { file }) => Math.max(most, statSync(file).size), 0);
  const quality = outputs.size.brotli_quality ?? core.brotliQuality(largest);
  const limit = pLimit(os.availableParallelism());
  const sizes = core.newSizes();
  try {
    for (const parcel of parcels) {
      const depth = { quality, graph: Boolean(outputs.size.why) && !parcel.is_old };
      const files = await Promise.all(parcel.files.map((file) => limit(readShipped, file, depth)));
      const unlike = outputs.size.names.length && files.find(({ naming }) => naming === 'unlike');
      if (unlike) throw new UserError(`--names: the twin has other code than ${unlike.name}`);
      sizes.add({ ...parcel, files });
    }
    const isPage = outputs.report.format === 'html';
    const { text, diagnostics, status } = sizes.render(
      { ...outputs.size, brotli_quality: quality },
      isPage ? { ...outputs.report, format: 'view' } : outputs.report,
    );
    await print(isPage ? await sizeReport(text) : text);
    if (diagnostics) log(diagnostics.trimEnd());
    return status;
  } finally {
    sizes.release();
  }
}
