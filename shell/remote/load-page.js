// Gets a bundle's page into a remote browser.

import { readFile } from 'node:fs/promises';
import path from 'node:path';

/** @import {Connection} from './connection.js' */

const LOAD_MS = 15_000;
/** Small enough for the request limits of a grid or a farm. */
const PIECE_CHARACTERS = 500_000;
const IS_LOADED = 'return typeof twintickRemote === "object"';

/**
 * @param {Connection} connection
 * @param {string} url
 */
async function visit(connection, url) {
  await connection.ask((driver) => driver.manage().setTimeouts({ pageLoad: LOAD_MS }));
  await connection.ask((driver) => driver.get(url));
  return connection.evaluate(IS_LOADED);
}

/**
 * @param {Connection} connection
 * @param {string} text the page
 */
async function sendThrough(connection, text) {
  await connection.ask((driver) => driver.get('about:blank'));
  for (let at = 0; at < text.length; at += PIECE_CHARACTERS) {
    const piece = text.slice(at, at + PIECE_CHARACTERS);
    await connection.evaluate('(window.pieces ??= []).push(arguments[0])', piece);
  }
  await connection.evaluate(`
    const text = window.pieces.splice(0).join('');
    document.open();
    document.write(text);
    document.close();`);
  await connection.ask((driver) =>
    driver.wait(() => driver.executeScript(IS_LOADED), LOAD_MS, 'the page did not start'),
  );
}

/**
 * From the server if the browser can reach that, else through the connection itself.
 * @param {Connection} connection
 * @param {string} folder the bundle
 * @param {string} url where it is served
 * @returns {Promise<string>} a note on what the way taken costs; empty if nothing
 */
export async function loadPage(connection, folder, url) {
  const reached = await visit(connection, url).catch((error) => {
    // Only an answer of the other end says that the browser is alive, and could not load the page.
    if (!('remoteStacktrace' in error)) throw error;
    return false;
  });
  if (!reached)
    await sendThrough(connection, await readFile(path.join(folder, 'index.html'), 'utf8'));
  if (await connection.evaluate('return crossOriginIsolated')) return '';
  const cause = reached ? 'its address is not a secure one' : 'it was sent through WebDriver';
  return `the page was not isolated, since ${cause}; so its clock is coarse and it has no threads.`;
}
