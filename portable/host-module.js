import { ProgramModule } from './program/module.js';
import { ScriptModule } from './script/module.js';
import { SuiteModule } from './suite-module.js';

/**
 * @param {import('./module.js').Job & {script?: import('./script/index.js').Script}} job
 * @param {import('./module.js').Surroundings} surroundings
 */
export function hostModule(job, surroundings) {
  const { program, script } = job;
  if (program) return new ProgramModule({ ...job, program }, surroundings);
  if (script) return new ScriptModule({ ...job, script }, surroundings);
  return new SuiteModule(job, surroundings);
}
