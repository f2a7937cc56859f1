import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

/** A zombie counts as ended: in a container, nothing may be there to collect it. */
export function isAlive(pid) {
  const { stdout, error } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)]);
  assert.ifError(error);
  return /^\s*[^Z\s]/.test(stdout);
}

export async function until(condition, what, seconds = 20) {
  const deadline = Date.now() + seconds * 1000;
  while (!condition()) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(50);
  }
}
