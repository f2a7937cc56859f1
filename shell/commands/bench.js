import os from 'node:os';
import path from 'node:path';
import { suitesOf } from '../../portable/manifest.js';
import { holdBundle } from '../bundle/hold.js';
import { interruptSignal, measure } from '../driver/session.js';
import { openBundle } from '../files.js';
import { loadCore } from '../load-core.js';
import { nodeTarget, scriptTarget } from '../targets/node.js';
import { EXIT, runProgram } from '../terminal/program.js';
import { print, screen, showStatus } from '../terminal/text.js';
import { resolve } from './job.js';
import { report } from './report.js';

/** The runtime that runs bench.js, with the flags that it was given. */
function ownTarget() {
  const settings = {
    name: process.versions.bun ? 'bun' : 'node',
    flags: process.execArgv,
    clock: '',
    pinCpu: null,
    onOutput(/** @type {string} */ text) {
      showStatus('');
      process.stderr.write(text);
    },
  };
  return process.versions.bun
    ? scriptTarget(process.execPath, () => [], settings)
    : nodeTarget(settings, process.execPath);
}

/**
 * @param {import('./job.js').Job} job
 * @param {import('../files.js').Bundle} bundle
 */
async function measureAlone({ core, sources, plan, outputs }, bundle) {
  outputs.check([bundle]);
  const target = ownTarget();
  /** @type {import('../../portable/drive.js').Column} */
  const column = {
    name: target.name,
    suites: suitesOf(bundle.manifest, 'wasm').filter(({ name }) =>
      sources.options.suites.includes(name),
    ),
    provenance: bundle.manifest.provenance,
    launch: (action) => target.launch(bundle, action),
  };
  const session = { plan, display: outputs.display, columns: [column] };
  const content = await measure(core, session, interruptSignal());
  if (!plan.list) return outputs.conclude(outputs.open(content));
  await print(content);
  return EXIT.fine;
}

/**
 * `node bench.js`, as a person runs it.
 * @param {string} folder the bundle
 */
export function bench(folder) {
  runProgram('bench.js', async () => {
    const core = await loadCore(path.join(folder, 'wasm'));
    const bundle = await openBundle(folder);
    const suites = suitesOf(bundle.manifest, 'wasm').map(({ name }) => name);
    const invocation = core.parse(
      { kind: 'wasm', name: 'bench.js', suites, screen: screen() },
      process.argv.slice(2),
    );
    await print(invocation.text);
    if (invocation.command === 'help') return EXIT.fine;
    const job = resolve(core, invocation);
    if (invocation.command === 'report') return report(job);
    return measureAlone(job, await holdBundle(folder, os.tmpdir()));
  });
}
