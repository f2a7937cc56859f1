import { ProgramModule } from './program/module.js';
import { SuiteModule } from './suite-module.js';

/**
 * @param {import('./module.js').Job} job
 * @param {import('./module.js').Surroundings} surroundings
 */
export function hostModule(job, surroundings) {
  return job.program
    ? new ProgramModule({ ...job, program: job.program }, surroundings)
    : new SuiteModule(job, surroundings);
}
