// A bundle's bench.js. A person runs it to measure under Node; a driver, itself included, runs it
// as the measuring process. Each half is loaded only when it is needed, to keep a round short.

import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveDriver } from './child.js';
import { JOB_VARIABLE } from './targets/channel.js';

const folder = path.dirname(fileURLToPath(import.meta.url));
const job = process.env[JOB_VARIABLE];

if (job) serveDriver(folder, JSON.parse(job));
else import('./commands/bench.js').then(({ bench }) => bench(folder));
