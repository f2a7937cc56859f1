import os from 'node:os';
import path from 'node:path';
import which from 'which';
import { UserError } from '../../portable/errors.js';

/** @type {Record<string, {commands: string[], apps: string[], debian: string}>} */
const BROWSERS = {
  chromium: {
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    apps: [
      'Chromium.app/Contents/MacOS/Chromium',
      'Google Chrome.app/Contents/MacOS/Google Chrome',
    ],
    debian: 'chromium',
  },
  firefox: {
    commands: ['firefox', 'firefox-esr'],
    apps: ['Firefox.app/Contents/MacOS/firefox'],
    debian: 'firefox-esr',
  },
};

/** @param {string} name */
const settingFor = (name) => `TWINTICK_${name.toUpperCase()}`;

/**
 * Looks in the browser's setting, then on PATH, then among macOS's applications.
 * @param {'chromium' | 'firefox'} name
 * @returns {string | undefined} the program
 */
export function findBrowser(name) {
  const setting = process.env[settingFor(name)];
  const { commands, apps } = BROWSERS[name];
  const folders = ['/Applications', path.join(os.homedir(), 'Applications')];
  const usual = [...commands, ...folders.flatMap((at) => apps.map((app) => path.join(at, app)))];
  for (const candidate of setting ? [setting] : usual) {
    const found = which.sync(candidate, { nothrow: true });
    if (found) return found;
  }
  return undefined;
}

/** A target that this machine lacks: a note in a default run, an error when it was named. */
export class MissingTarget extends UserError {}

/**
 * @param {'chromium' | 'firefox'} name
 * @returns {string} why it was not found, and what to do
 */
export function browserAdvice(name) {
  const setting = settingFor(name);
  return process.env[setting]
    ? `${name} was not found: ${setting} names ${process.env[setting]}, which is not a program`
    : `${name} was not found; install it (Debian: apt-get install ${BROWSERS[name].debian}) ` +
        `or set ${setting} to its path`;
}
