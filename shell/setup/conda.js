import which from 'which';
import { run } from './run.js';

/** The first conda client there is, or null. Shell set-ups often export one that is not on PATH. */
export function findConda() {
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  for (const name of ['micromamba', 'mamba', 'conda', MAMBA_EXE, CONDA_EXE]) {
    const found = name && which.sync(name, { nothrow: true });
    if (found) return found;
  }
  return null;
}

/**
 * @param {string} conda
 * @param {string} prefix
 * @param {string[]} packages
 */
export async function createPrefix(conda, prefix, packages) {
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const command = [
    conda,
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    ...channel,
    ...packages,
  ];
  await run(`conda-forge: could not install ${packages.join(' ')}`, command);
}
