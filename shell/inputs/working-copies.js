// Each process of a project has a copy of it. A native one may write there; wasm only reads.

import { log } from '../terminal/text.js';

/** @import {Agent} from '../../portable/drive.js' */

/**
 * Launches a process, and leads the project's paths to its copy whenever it has its turn.
 * @param {Pick<import('../files.js').WorkingCopies, 'lend' | 'enter' | 'nameInProject'>} copy
 * @param {'native' | 'wasm'} build
 * @param {(loan?: import('../files.js').Loan) => Agent} launch
 * @returns {Promise<Agent>}
 */
export async function launchInCopy(copy, build, launch) {
  let loan = build === 'native' ? await copy.lend(log) : undefined;
  const name = loan?.name;
  const giveBack = () => {
    loan?.giveBack();
    loan = undefined;
  };
  copy.enter(name);
  const agent = launch(loan);
  return {
    lastOutput: agent.lastOutput,
    started: agent.started.then((outcome) => ({
      ...outcome,
      missing_files: outcome.missing_files?.map(copy.nameInProject),
    })),
    ask(request) {
      copy.enter(name);
      return agent.ask(request);
    },
    close() {
      copy.enter(name);
      return agent.close().then(giveBack);
    },
    kill: () => agent.kill().then(giveBack),
  };
}
