import os from 'node:os';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { suitesOf } from '../../portable/manifest.js';
import { holdBundle } from '../bundle/hold.js';
import { interruptSignal, measure } from '../driver/session.js';
import { openBundle } from '../files.js';
import { loadCore } from '../load-core.js';
import { nodeTarget, scriptTarget } from '../targets/node.js';
import { EXIT, runProgram } from '../terminal/program.js';
import { print, screen, showStatus } from '../terminal/text.js';
import { checkOutputs, conclude, openMeasured } from './conclude.js';
import { report } from './report.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */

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
 * @param {Core} core
 * @param {Invocation} invocation
 * @param {import('../files.js').Bundle} bundle
 */
async function measureAlone(core, invocation, bundle) {
  if (invocation.clock !== 'auto') {
    throw new UserError('--clock chooses a native clock; wasm has only emscripten_get_now');
  }
  checkOutputs(core, invocation, [bundle]);
  const target = ownTarget();
  /** @type {import('../../portable/drive.js').Column} */
  const column = {
    name: target.name,
    suites: suitesOf(bundle.manifest, 'wasm').filter(({ name }) =>
      invocation.suites.includes(name),
    ),
    provenance: bundle.manifest.provenance,
    launch: (action) => target.launch(bundle, action),
  };
  await print(invocation.text);
  const content = await measure(core, invocation, { columns: [column] }, interruptSignal());
  if (!invocation.plan.list)
    return conclude(openMeasured(core, content, invocation.out), invocation);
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
      {
        kind: 'wasm',
        name: 'bench.js',
        suites,
        built_in: bundle.manifest.built_in,
        screen: screen(),
      },
      process.argv.slice(2),
    );
    if (invocation.command === 'report') return report(core, invocation);
    if (invocation.command !== 'help') {
      return measureAlone(core, invocation, await holdBundle(folder, os.tmpdir()));
    }
    await print(invocation.text);
    return EXIT.fine;
  });
}
