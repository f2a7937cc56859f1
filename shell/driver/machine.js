// The machine that local targets share.

import { readFileSync } from 'node:fs';
import os from 'node:os';
import { setTimeout } from 'node:timers/promises';

export const machine = {
  os: `${os.type()} ${os.release()} ${os.machine()}`,
  cpu: os.cpus()[0]?.model ?? '',
  cores: os.availableParallelism(),
};

/**
 * The processor that all targets take turns on: the one that the system chose for this process,
 * which is one it may use and, among unequal cores, likely a fast one. Null where none can be named.
 */
export const processorToPin = process.platform === 'linux' ? currentProcessor() : null;

function currentProcessor() {
  const fields = readFileSync('/proc/self/stat', 'utf8').replace(/^.*\) /s, '');
  return Number(fields.split(' ')[36]);
}

/** macOS counts as free only what nothing has ever used, so there half of all stands in. */
export function freeBytes() {
  const free = process.platform === 'darwin' ? os.totalmem() / 2 : os.freemem();
  return Math.min(free, process.constrainedMemory?.() || Infinity);
}

/** @returns {import('../../portable/types.js').LoadReading} */
function readLoad() {
  const times = os.cpus().map((cpu) => cpu.times);
  const own = process.cpuUsage();
  return {
    wall_seconds: performance.now() / 1e3,
    busy_seconds: times.reduce((sum, { user, nice, sys }) => sum + user + nice + sys, 0) / 1e3,
    own_seconds: (own.user + own.system) / 1e6,
    processors: times.length,
  };
}

/**
 * Watches the machine for a moment. Call it while the targets are idle: a browser's work cannot be
 * told from that of other programs.
 */
export async function watchLoad() {
  const first = readLoad();
  await setTimeout(100);
  return { first, last: readLoad() };
}
