import { subscribe } from 'node:diagnostics_channel';
import { UserError } from '../../portable/errors.js';
import { guard } from '../guard.js';

/** @import {ChildProcess} from 'node:child_process' */
/** @import {LaunchOptions} from 'puppeteer-core' */

/** @type {Set<string>} */
const guarded = new Set();

/**
 * @param {string[]} flags V8's
 * @returns {LaunchOptions}
 */
function chromiumOptions(flags) {
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--disable-component-update',
    // A spare renderer would start up just as each new tab begins to measure.
    '--disable-features=SpareRendererForSitePerProcess',
  ];
  if (flags.length > 0) args.push(`--js-flags=${flags.join(' ')}`);
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  // Through a pipe it needs no port, and it ends when the driver does.
  return { browser: 'chrome', pipe: true, args };
}

/**
 * @param {string[]} flags preferences, each NAME=VALUE
 * @returns {LaunchOptions}
 */
function firefoxOptions(flags) {
  const preferences = flags.map((flag) => {
    const [, name, value] = /^([\w.][\w.-]*)=(.*)$/.exec(flag) ?? [];
    if (!name) {
      throw new UserError(`--targets: Firefox takes preferences as NAME=VALUE, not '${flag}'`);
    }
    return [name, /^(true|false|-?(0|[1-9]\d*))$/.test(value) ? JSON.parse(value) : value];
  });
  return {
    browser: 'firefox',
    extraPrefsFirefox: {
      'dom.ipc.processPrelaunch.enabled': false,
      ...Object.fromEntries(preferences),
    },
  };
}

/**
 * Puppeteer hands over a browser's process only once it answers, and it may hang before that.
 * @param {string} program
 */
function guardEveryStartOf(program) {
  if (guarded.has(program)) return;
  guarded.add(program);
  subscribe('child_process', (message) => {
    const child = /** @type {{process: ChildProcess}} */ (message).process;
    child.once('spawn', () => child.spawnfile === program && guard(child));
  });
}

/**
 * Checks the flags at once.
 * @param {'chromium' | 'firefox'} kind
 * @param {string} executablePath
 * @param {string[]} [flags] for the engine
 * @returns {(signal?: AbortSignal) => Promise<import('puppeteer-core').Browser>} starts it, headless;
 *   the signal kills it
 */
export function browserStarter(kind, executablePath, flags = []) {
  const options = kind === 'chromium' ? chromiumOptions(flags) : firefoxOptions(flags);
  return async (signal) => {
    const { launch } = await import('puppeteer-core');
    guardEveryStartOf(executablePath);
    // The driver owns signals and time-outs.
    return launch({
      ...options,
      executablePath,
      signal,
      headless: true,
      defaultViewport: null,
      networkEnabled: false,
      timeout: 0,
      protocolTimeout: 2 ** 31 - 1,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  };
}
