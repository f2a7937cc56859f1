import { spawnSync } from 'node:child_process';
import which from 'which';
import { skipFor } from '../support/missing.js';

/** For a test's `skip` option. `programs` gives the Debian package of each. */
export function whyNotEmulated(programs) {
  if (process.platform !== 'linux' || process.arch !== 'x64') return 'this needs Linux on x86-64';
  const absent = Object.keys(programs).filter((name) => !which.sync(name, { nothrow: true }));
  const packages = absent.map((name) => programs[name]).join(' ');
  return skipFor(absent.length > 0 && `${absent.join(', ')}: missing; apt-get install ${packages}`);
}

/** The status and the output of a program on the processor that `qemu` emulates. */
export function emulate([qemu, ...options], program, args) {
  return spawnSync(qemu, [...options, program, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 900_000,
  });
}
