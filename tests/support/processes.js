import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';

function processes() {
  return execFileSync('ps', ['-eo', 'pid=,ppid=,stat=,comm='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, state, name]) => ({ pid: +pid, parent: +parent, state, name }));
}

export function descendants(pid, all = processes()) {
  return all
    .filter(({ parent }) => parent === pid)
    .flatMap((child) => [child, ...descendants(child.pid, all)]);
}

/** Those of `family` that are still there after a few seconds. They are then killed. */
export async function survivors(family) {
  const alive = () => processes().filter(({ pid }) => family.some((member) => member.pid === pid));
  for (let tries = 0; tries < 50 && alive().length > 0; tries++) await setTimeout(100);
  const left = alive();
  for (const { pid } of left) process.kill(pid, 'SIGKILL');
  return left;
}
