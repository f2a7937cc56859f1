// What a builder of users' sources is. Each has a folder here, and a line in sources.js.

/** @import {Log} from '../cache/entries.js' */
/** @import {Inputs} from '../cache/inputs.js' */
/** @import {Copies} from '../files.js' */
/** @import {Toolchain} from '../toolchain/toolchain.js' */
/** @import {Program} from '../trees/program.js' */

/**
 * It takes either one project's folder, or files, and then has `takesFile`.
 * @typedef {object} Builder
 * @property {string} [marker] the file that makes a folder its project, if it needs one
 * @property {(name: string) => boolean} [takesFile] by the name alone
 * @property {boolean} configures its sources take definitions, and declare suites to choose from
 * @property {(sources: string[]) => string[]} accept gives those to build, or refuses them
 * @property {(path: string) => string} place gives a path in a flag as its commands need it
 * @property {(sources: string[], job: Job, names?: string[]) => Promise<Program[]>} build the named
 *   suites, or all that the job asks for. One that `configures` is first asked for none. With a
 *   `bare` toolchain it gives what ships instead, as shell/trees/shipped.js keeps that.
 */

/**
 * The build of one variant.
 * @typedef {object} Job
 * @property {Toolchain} toolchain
 * @property {import('../toolchain/flags.js').Flags} flags
 * @property {string[]} prefixFlags make `__FILE__` relative, where sources are compiled in place
 * @property {{preset: string} & Record<'both' | 'native' | 'wasm' | 'last', string[]>} settings for
 *   a project's CMake, each NAME=VALUE
 * @property {string[]} suites
 * @property {import('./programs.js').Executable[]} programs those of `--program`
 * @property {string} make the command of `--make`
 * @property {boolean} leads it is the first variant, whose failure to configure ends the whole build
 * @property {boolean} frontEnd
 * @property {boolean} [compared] its native programs get other layouts too
 * @property {string[]} data the values of `--data`
 * @property {import('../git/checkout.js').Checkout} [checkout] of the revision that is built
 * @property {string} origin the repository of the sources, or else the working folder
 * @property {Inputs} inputs
 * @property {Copies} copies
 * @property {Log} log
 */

export {};
