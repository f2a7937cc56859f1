/** @import {Action} from '../../portable/types.js' */
/** @import {Agent} from '../../portable/drive.js' */
/** @import {Bundle} from '../files.js' */

/**
 * A place on this machine where suites run.
 * @typedef {object} Target
 * @property {string} name its column
 * @property {'native' | 'wasm'} build
 * @property {boolean} [needsTab] its bundles need the page that a browser opens
 * @property {Target} [usual] as `run` has it, where a profile needs another build
 * @property {(bundle: Bundle, action: Action) => Agent} launch
 * @property {(seconds?: number) => Promise<void>} [shutDown]
 */

/**
 * A browser behind WebDriver, which runs the page by itself.
 * @typedef {object} RemoteTarget
 * @property {string} name its column
 * @property {'wasm'} build
 * @property {import('./endpoint.js').Endpoint} endpoint
 */

/** @typedef {Target | RemoteTarget} AnyTarget */

/**
 * @typedef {object} Settings
 * @property {string} name
 * @property {string[]} flags for the engine
 * @property {Record<string, string>} [browserVariables]
 * @property {string} clock
 * @property {number | null} pinCpu
 * @property {(text: string) => void} onOutput what suites print
 */

export {};
