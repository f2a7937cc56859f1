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

function ticks() {
  const times = os.cpus().map((cpu) => cpu.times);
  const busy = times.reduce((sum, { user, nice, sys }) => sum + user + nice + sys, 0);
  const own = process.cpuUsage();
  return {
    others: busy - (own.user + own.system) / 1000,
    all: times.reduce((sum, { idle }) => sum + idle, busy),
  };
}

/** The share of the machine that other programs use, watched for a moment while ours are idle. */
export async function probeOtherLoad() {
  const before = ticks();
  await setTimeout(100);
  const after = ticks();
  const share = (after.others - before.others) / (after.all - before.all);
  return Number.isFinite(share) ? Math.min(Math.max(share, 0), 1) : undefined;
}
