// A WebDriver session in which no command waits for ever.

import http from 'node:http';
import https from 'node:https';
import { within } from '../../portable/within.js';

/** @import {WebDriver} from 'selenium-webdriver' */

const PARTING_SECONDS = 5;

/**
 * @template T
 * @param {Promise<T>} work
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
async function answerTo(work, seconds, signal) {
  const wait = await within(work, seconds, signal);
  if (wait.late) throw new Error(`timed out: no answer in ${seconds} s`);
  return wait.value;
}

export class Connection {
  #endpoint;
  #patienceSeconds;
  #signal;
  #sockets;
  /** @type {WebDriver | undefined} */
  #driver;

  /**
   * @param {import('../targets/endpoint.js').Endpoint} endpoint
   * @param {number} patienceSeconds for each command
   * @param {AbortSignal} signal
   */
  constructor(endpoint, patienceSeconds, signal) {
    this.#endpoint = endpoint;
    this.#patienceSeconds = patienceSeconds;
    this.#signal = signal;
    this.#sockets = new (endpoint.url.startsWith('https:') ? https : http).Agent({
      keepAlive: true,
    });
  }

  /** @returns {Promise<string>} the browser's version, if the other end tells it */
  async open() {
    // Not through the library's Builder, which reads the environment and may download a driver.
    const { Capabilities, WebDriver } = (await import('selenium-webdriver')).default;
    const { Executor, HttpClient } = (await import('selenium-webdriver/http/index.js')).default;
    const { url, capabilities } = this.#endpoint;
    const executor = new Executor(new HttpClient(url, this.#sockets));
    this.#driver = WebDriver.createSession(executor, new Capabilities(capabilities));
    const granted = await this.ask((driver) => driver.getCapabilities());
    return String(granted.getBrowserVersion() ?? '');
  }

  /**
   * @template T
   * @param {(driver: WebDriver) => Promise<T>} command
   */
  ask(command) {
    const driver = /** @type {WebDriver} */ (this.#driver);
    return answerTo(command(driver), this.#patienceSeconds, this.#signal);
  }

  /**
   * @param {string} script the body of a function; a promise that it returns is awaited
   * @param {...string} args
   * @returns {Promise<unknown>}
   */
  evaluate(script, ...args) {
    return this.ask((driver) => driver.executeScript(script, ...args));
  }

  /**
   * As `evaluate`, after the signal has fired: it waits briefly, and gives undefined on any failure.
   * @param {string} script
   * @returns {Promise<unknown>}
   */
  async evaluateAtLast(script) {
    const work = this.#driver?.executeScript(script);
    return work && answerTo(work, PARTING_SECONDS).catch(() => undefined);
  }

  /** Ends the session, if the other end still listens. */
  async close() {
    if (this.#driver) await answerTo(this.#driver.quit(), PARTING_SECONDS).catch(() => {});
    // With an error of its own, since the library retries after a reset and would wait again.
    for (const socket of Object.values(this.#sockets.sockets).flat()) {
      socket?.destroy(new Error('the session is over'));
    }
    this.#sockets.destroy();
  }
}
