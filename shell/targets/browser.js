// A headless browser on this machine. Each round is a new tab: a reloaded one keeps its optimised code.
// Within a round, different modules take a Worker each in the same tab, which is far quicker.

import { setTimeout } from 'node:timers/promises';
import { chooseModule, holdsScripts } from '../../portable/manifest.js';
import { within } from '../../portable/within.js';
import { machine } from '../driver/machine.js';
import { localInputs, namingOnlyRealFiles } from '../inputs/index.js';
import { filesRoute } from '../inputs/serve-files.js';
import { serveFolder } from '../server.js';
import { browserAdvice, findBrowser, MissingTarget } from './find-browser.js';
import { browserStarter } from './start-browser.js';

/** @import {Browser, Page} from 'puppeteer-core' */
/** @import {Action, Outcome} from '../../portable/types.js' */
/** @import {Bundle} from '../files.js' */
/** @import {Settings, Target} from './target.js' */

/** @typedef {Promise<{page: Page, version: string, crashed: Promise<never>}>} Tab */
/** @typedef {import('../../portable/drive.js').Agent & {page: () => Promise<Page>}} TabAgent */

/** A browser works in the background for this long after it has started. */
const SETTLING_MS = 3000;
const PATIENCE_SECONDS = 5;

/**
 * Whether `work` ends well, and in time.
 * @param {Promise<unknown>} work
 * @param {number} [seconds]
 */
function succeeds(work, seconds = PATIENCE_SECONDS) {
  return within(work, seconds).then(
    ({ late }) => !late,
    () => false,
  );
}

/**
 * Serves a bundle, and to a tab that knows `filesUrl` the files of its working folder.
 * @param {Bundle} bundle
 */
async function serveBundle(bundle) {
  // Their bundle has all the files that scripts get.
  if (holdsScripts(bundle.manifest))
    return { ...(await serveFolder(bundle.folder)), filesUrl: undefined };
  const { folder, stdin = [], roots = [folder].concat(stdin) } = localInputs(bundle);
  const route = filesRoute(...roots);
  const server = await serveFolder(bundle.folder, { route });
  return { ...server, filesUrl: new URL(route.path, server.url).href };
}

/** @implements {Target} */
export class BrowserTarget {
  build = /** @type {const} */ ('wasm');
  needsTab = true;
  #kind;
  #settings;
  #start;
  /** @type {Promise<{browser: Browser, version: string, quietAt: number}> | undefined} */
  #running;
  #killer = new AbortController();
  /** @type {Map<Bundle, ReturnType<typeof serveBundle>>} */
  #servers = new Map();
  /** @type {Map<Bundle, {tab: Tab, round: Action['round'], modules: string[]}>} */
  #idleTabs = new Map();

  /**
   * @param {'chromium' | 'firefox'} kind
   * @param {Settings} settings
   */
  constructor(kind, settings) {
    const program = findBrowser(kind);
    if (!program) throw new MissingTarget(browserAdvice(kind));
    this.name = settings.name;
    this.#kind = kind;
    this.#settings = settings;
    this.#start = browserStarter(kind, program, settings.flags, settings.browserVariables);
  }

  /**
   * @param {Bundle} bundle
   * @param {Action} action
   * @returns {import('../../portable/drive.js').Agent}
   */
  launch(bundle, action) {
    const server = this.#servers.get(bundle) ?? serveBundle(bundle);
    this.#servers.set(bundle, server);
    const module = `${action.suite}.${action.variant}`;
    const idle = this.#idleTabs.get(bundle);
    this.#idleTabs.delete(bundle);
    // A program's host makes its module new to the engine each time.
    const isProgram = bundle.manifest.suites.find(({ name }) => name === action.suite)?.program;
    const isNew = !idle?.modules.includes(module) || isProgram;
    const fits = idle?.round === action.round && isNew && !action.profile;
    const reused = fits ? idle : undefined;
    const tab = reused?.tab ?? this.#closeTab(idle?.tab).then(() => this.#openTab(server));
    const inputs = localInputs(bundle);
    const choice = server.then(({ url, filesUrl }) => ({
      ...chooseModule(bundle.manifest, action, machine.cores, url),
      ...(filesUrl && { ...inputs, filesUrl }),
    }));
    choice.catch(() => {});
    const release = async () => {
      // The Workers of threads take a while to go.
      if (action.variant === 'threads' || this.#idleTabs.has(bundle)) return this.#closeTab(tab);
      const modules = [...(reused?.modules ?? []), module];
      this.#idleTabs.set(bundle, { tab, round: action.round, modules });
    };
    const started = this.#call(tab, 'launch', choice).then(async (outcome) => {
      if (!outcome.hello) return outcome;
      Object.assign(outcome.hello.environment, machine, {
        engine: this.#kind === 'chromium' ? 'Chromium' : 'Firefox',
        engine_version: (await tab).version,
        engine_flags: this.#settings.flags.join(' '),
      });
      return outcome;
    });
    /** @type {TabAgent} */
    const agent = {
      page: () => tab.then(({ page }) => page),
      started,
      ask: (request) => this.#quiet().then(() => this.#call(tab, 'ask', request)),
      lastOutput: () =>
        this.#call(tab, 'lastOutput', {}).then((text) => (typeof text === 'string' ? text : '')),
      close: () => this.#call(tab, 'close', {}).then(release),
      kill: () => this.#closeTab(tab),
    };
    return namingOnlyRealFiles(agent, inputs.folder);
  }

  /** @param {number} [seconds] to end by itself */
  async shutDown(seconds) {
    await this.#stopBrowser(seconds);
    for (const server of this.#servers.values()) (await server).close();
  }

  async #browser() {
    // It is started again after a crash, but not after a failure to start.
    if (this.#running && !(await this.#running).browser.connected) await this.#stopBrowser();
    this.#running ??= this.#start(this.#killer.signal).then(async (browser) => ({
      browser,
      version: (await browser.version()).replace(/^.*\//, ''),
      quietAt: performance.now() + SETTLING_MS,
    }));
    return this.#running;
  }

  async #quiet() {
    const running = await this.#running?.catch(() => {});
    const waitMs = (running?.quietAt ?? 0) - performance.now();
    if (waitMs > 0) await setTimeout(waitMs);
  }

  /**
   * A browser that cannot close a tab may still be running it.
   * @param {Tab | undefined} tab
   */
  async #closeTab(tab) {
    if (tab && !(await succeeds(tab.then(({ page }) => page.close())))) await this.#stopBrowser();
  }

  /**
   * It may hang at any point, its start included, so nothing here waits without a limit.
   * @param {number} [seconds]
   */
  async #stopBrowser(seconds) {
    const running = this.#running;
    this.#idleTabs.clear();
    if (!running) return;
    const started = await succeeds(running);
    const close = () => running.then(({ browser }) => browser.close());
    if (started) await succeeds(close(), seconds);
    this.#killer.abort();
    this.#killer = new AbortController();
    this.#running = started ? undefined : Promise.reject(new Error('it does not start'));
    this.#running?.catch(() => {});
  }

  /**
   * @param {Promise<{url: string}>} server
   * @returns {Tab}
   */
  async #openTab(server) {
    const { browser, version } = await this.#browser();
    const page = await browser.newPage();
    /** @type {Promise<never>} */
    const crashed = new Promise((_, reject) => page.once('error', reject));
    crashed.catch(() => {});
    await page.goto(`${(await server).url}wasm/agent.html`, { timeout: 0 });
    return { page, version, crashed };
  }

  /**
   * Calls web/agent/driven-tab.js. Text goes both ways, which a browser passes faster than objects.
   * @param {Tab} tab
   * @param {'launch' | 'ask' | 'lastOutput' | 'close'} method
   * @param {object | Promise<object>} argument
   * @returns {Promise<Outcome>}
   */
  async #call(tab, method, argument) {
    try {
      const { page, crashed } = await tab;
      const answer = page.evaluate(`twintickTab('${method}', ${JSON.stringify(await argument)})`);
      const { outcome, output } = JSON.parse(String(await Promise.race([answer, crashed])));
      if (output) this.#settings.onOutput(output);
      return outcome;
    } catch (error) {
      const detail = /** @type {Error} */ (error).message.split('\n')[0];
      return { kind: 'crashed', crash: { cause: 'browser_failed', detail } };
    }
  }
}
