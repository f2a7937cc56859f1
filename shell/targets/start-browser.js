import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { UserError } from '../../portable/errors.js';
import { within } from '../../portable/within.js';
import { guard } from '../guard.js';
import { profileForSnap } from './snap.js';

/** @import {ChildProcess} from 'node:child_process' */
/** @import {Browser, LaunchOptions} from 'puppeteer-core' */

const MAX_OUTPUT = 20_000;
const TRIAL_SECONDS = 30;
const SANDBOX_REMEDY =
  'install a packaged Chromium or Chrome, give this one an AppArmor profile that allows user ' +
  'namespaces (Ubuntu 24.04), or install its setuid sandbox (Debian: chromium-sandbox)';

/** Two targets may start one program at once. @type {WeakSet<ChildProcess>} */
const guarded = new WeakSet();

/**
 * @param {string} output what the browser printed
 * @param {Error} error Puppeteer's, which mostly says only that the connection is gone
 */
function whyNotStarted(output, error) {
  if (/No usable sandbox|SUID sandbox helper/.test(output)) {
    return `it has no usable sandbox; ${SANDBOX_REMEDY}`;
  }
  const lines = output.split('\n').filter((line) => line.trim());
  // A stack trace follows Chromium's fatal message.
  const words = lines.find((line) => line.includes(':FATAL:')) ?? lines.at(-1);
  return `it does not start: ${(words ?? error.message.split('\n')[0]).trim().slice(0, 500)}`;
}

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
 * Calls `launch`, and if that fails, says why in the browser's own words.
 * Puppeteer hands over a browser's process only once it answers, and it may hang or end before that.
 * @param {string} program
 * @param {() => Promise<Browser>} launch
 */
async function watchingStart(program, launch) {
  let output = '';
  /** @type {Promise<unknown> | undefined} */
  let drained;
  const onChild = (/** @type {unknown} */ message) => {
    const child = /** @type {{process: ChildProcess}} */ (message).process;
    child.once('spawn', () => {
      if (child.spawnfile !== program || guarded.has(child)) return;
      guarded.add(child);
      guard(child);
      child.stderr?.on('data', (text) => (output = (output + text).slice(0, MAX_OUTPUT)));
      drained = new Promise((resolve) => child.stderr?.on('close', resolve));
    });
  };
  subscribe('child_process', onChild);
  try {
    return await launch();
  } catch (error) {
    if (drained) await within(drained, 1);
    throw new Error(whyNotStarted(output, /** @type {Error} */ (error)), { cause: error });
  } finally {
    unsubscribe('child_process', onChild);
  }
}

/**
 * Checks the flags at once.
 * @param {'chromium' | 'firefox'} kind
 * @param {string} executablePath
 * @param {string[]} [flags] for the engine
 * @param {Record<string, string>} [variables] beside ours
 * @returns {(signal?: AbortSignal) => Promise<Browser>} starts it, headless; the signal kills it
 */
export function browserStarter(kind, executablePath, flags = [], variables = {}) {
  const options = kind === 'chromium' ? chromiumOptions(flags) : firefoxOptions(flags);
  return async (signal) => {
    const { launch } = await import('puppeteer-core');
    const userDataDir = profileForSnap(executablePath);
    // The driver owns signals and time-outs.
    return watchingStart(executablePath, () =>
      launch({
        ...options,
        executablePath,
        userDataDir,
        env: { ...process.env, ...variables },
        signal,
        headless: true,
        defaultViewport: null,
        networkEnabled: false,
        timeout: 0,
        protocolTimeout: 2 ** 31 - 1,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      }),
    );
  };
}

/**
 * Starts a browser as a run would, and has a tab answer.
 * @param {'chromium' | 'firefox'} kind
 * @param {string} program
 * @returns {Promise<string>} its name and version
 */
export async function tryBrowser(kind, program) {
  const killer = new AbortController();
  const attempt = async () => {
    const browser = await browserStarter(kind, program)(killer.signal);
    await (await browser.newPage()).evaluate('0');
    const version = await browser.version();
    await browser.close();
    return version.replace('/', ' ');
  };
  const wait = await within(attempt(), TRIAL_SECONDS).finally(() => killer.abort());
  if (wait.late) throw new Error(`it did not answer in ${TRIAL_SECONDS} s`);
  return wait.value;
}
