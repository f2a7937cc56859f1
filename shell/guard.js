// Nothing that twintick starts may outlive it. A process that is killed outright can end nothing,
// so a small shell waits on a pipe from it, and ends the rest when the system closes that pipe.

import { spawn } from 'node:child_process';

/**
 * Each line is the whole list of process groups, so the last one counts. SIGTERM comes first: Ninja
 * needs it to end its compilers, which lead groups of their own.
 */
const SCRIPT = `
  while read -r line; do groups=$line; done
  [ -n "$groups" ] || exit
  for group in $groups; do kill -s TERM -- "-$group"; done
  command -p sleep 1
  for group in $groups; do kill -s KILL -- "-$group"; done`;

/** @type {Set<number>} */
const groups = new Set();
/** @type {import('node:stream').Writable | undefined} */
let pipe;

function startShell() {
  const shell = spawn('/bin/sh', ['-c', SCRIPT], {
    stdio: ['pipe', 'ignore', 'ignore'],
    cwd: '/',
    detached: true,
  });
  shell.unref();
  /** @type {import('node:net').Socket} */ (shell.stdin).unref();
  return shell.stdin.on('error', () => {});
}

function tellShell() {
  pipe ??= startShell();
  pipe.write(`${[...groups].join(' ')}\n`);
}

/**
 * Kills the child and all that it has started.
 * @param {import('node:child_process').ChildProcess} child one that `guard` has been given
 */
export function killGroup({ pid }) {
  try {
    if (pid && groups.has(pid)) process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is empty.
  }
}

/**
 * Ties a child, and all that it starts, to this process: they are killed when either of the two
 * ends, in whatever way.
 * @template {import('node:child_process').ChildProcess} Child
 * @param {Child} child spawned with `detached`, so that it leads a process group
 */
export function guard(child) {
  const { pid } = child;
  if (pid === undefined) return child;
  groups.add(pid);
  tellShell();
  return child.once('exit', () => {
    killGroup(child);
    groups.delete(pid);
    tellShell();
  });
}
