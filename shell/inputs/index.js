// The variables and files of a run, which all local targets get alike.

import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';

/** @import {Agent} from '../../portable/drive.js' */
/** @import {Invocation, Outcome} from '../../portable/types.js' */
/** @import {Bundle} from '../files.js' */

/**
 * What `--env` names. A name alone takes its value from here.
 * @param {Pick<Invocation, 'env'>} invocation
 * @returns {Record<string, string>}
 */
export function namedVariables({ env }) {
  return Object.fromEntries(
    env.map(({ name, value }) => {
      const text = value ?? (Object.hasOwn(process.env, name) ? process.env[name] : undefined);
      if (text !== undefined) return [name, text];
      throw new UserError(`--env ${name}: it is not set here; give a value, as in ${name}=1`);
    }),
  );
}

/**
 * @param {Bundle} bundle
 * @returns {{variables: Record<string, string>, folder: string, roots?: string[], stdin?: string}}
 *   `roots` hold all the files that a project's wasm gets
 */
export function localInputs({ manifest, variables, stdin, given = [], copies = new Map() }) {
  const all = [...copies.values()];
  const inProject = all.length > 0;
  const folder = inProject ? all[0].workingFolder : realpathSync('.');
  const own = /** @type {Record<string, string>} */ (process.env);
  return {
    variables: { ...own, ...(inProject && { PWD: folder }), ...manifest.env, ...variables },
    folder,
    roots: inProject ? all.flatMap(({ roots }) => roots).concat(given) : undefined,
    stdin,
  };
}

/**
 * @param {Agent} agent
 * @param {(outcome: Outcome) => Outcome} amend
 * @returns {Agent}
 */
function amending(agent, amend) {
  return {
    ...agent,
    started: agent.started.then(amend),
    ask: (request) => agent.ask(request).then(amend),
  };
}

/**
 * A file that is not there for any target makes no difference between them, so it is named only
 * where the process could not start.
 * @param {Agent} agent of a wasm target
 * @param {string} folder
 */
export function namingOnlyRealFiles(agent, folder) {
  /** @param {string} file */
  const isReal = (file) => file === '*' || (file && existsSync(path.resolve(folder, file)));
  const naming = amending(agent, (outcome) => ({
    ...outcome,
    missing_files: outcome.missing_files?.filter(isReal),
  }));
  const started = agent.started.then((first) => (first.hello ? naming.started : first));
  return { ...naming, started };
}

/**
 * An absolute `--data` path leads a native program to the original, so a row that writes there fails.
 * @param {Bundle} bundle
 * @param {() => Agent} launch
 */
export function watchingOriginals({ manifest }, launch) {
  const files = (manifest.data?.files ?? []).map((file) => file.path).filter(path.isAbsolute);
  /** @param {string} file */
  const stamp = (file) => {
    const found = statSync(file, { throwIfNoEntry: false });
    return `${found?.size} ${found?.mtimeMs}`;
  };
  const before = files.map(stamp);
  return amending(launch(), (outcome) => {
    const detail = outcome.reply?.done && files.find((file, at) => stamp(file) !== before[at]);
    return detail ? { kind: 'crashed', crash: { cause: 'data_changed', detail } } : outcome;
  });
}
