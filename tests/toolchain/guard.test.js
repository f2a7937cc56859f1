import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { start } from '../support/twintick.js';
import { isAlive, until } from './processes.js';

const run = new URL('../../shell/toolchain/run.js', import.meta.url).href;
const STUBBORN = `trap '' TERM HUP INT; sleep 60 & echo "$$ $! started"; wait`;
const folder = scratch({
  'main.mjs': `import { run } from '${run}';
    await run('', ['sh', '-c', ${JSON.stringify(STUBBORN)}], { onOutput: console.error });`,
});

test('a tool and its children end with the program', { concurrency: true }, async (t) => {
  const check = async (signal) => {
    const { child, said, ended } = start(process.execPath, ['main.mjs'], { cwd: folder });
    await said(/started/);
    child.kill(signal);
    const pids = (await ended).stderr.match(/\d+/g).map(Number);
    assert.equal(pids.length, 2);
    await until(() => !pids.some(isAlive), 'the tool to end');
  };
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'];
  await Promise.all(signals.map((signal) => t.test(signal, () => check(signal))));
});
