// A WebDriver endpoint as the command line gives it. Its URL and capabilities may hold secrets.

import { UserError } from '../../portable/errors.js';

export const WEBDRIVER = 'webdriver:';

/**
 * @typedef {object} Endpoint
 * @property {string} url
 * @property {string} name fit to show: some farms put a key in the path, so that is left out too
 * @property {Record<string, unknown>} capabilities
 * @property {(text: string) => string} censor for what the other end says
 */

/** @param {string} text */
function parseCapabilities(text) {
  try {
    const value = JSON.parse(text || '{}');
    if (value?.constructor === Object) return value;
  } catch {
    // The parser's message would quote the text.
  }
  throw new UserError(`--capabilities: not a JSON object, such as '{"browserName":"safari"}'`);
}

/**
 * @param {unknown} value capabilities, or a part of them
 * @returns {string[]}
 */
function secretsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    typeof item === 'string' && /key|token|secret|password|user(name)?$/i.test(key)
      ? [item]
      : secretsIn(item),
  );
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new UserError('--targets: the webdriver: URL has a bad % escape; write % as %25');
  }
}

/**
 * @param {string} address
 * @param {string} capabilitiesText
 * @returns {Endpoint}
 */
export function parseEndpoint(address, capabilitiesText) {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // An @ after the host means that a / in the password has been taken for the end of the host.
  if (
    !url ||
    !/^https?:$/.test(url.protocol) ||
    url.search ||
    url.hash ||
    url.pathname.includes('@')
  ) {
    throw new UserError(
      '--targets: webdriver: takes an http or https URL with no query, as in ' +
        'webdriver:http://localhost:4444; percent-encode a password',
    );
  }
  const capabilities = parseCapabilities(capabilitiesText);
  const login = [url.username, url.password];
  const secrets = [
    url.username && Buffer.from(login.map(decoded).join(':')).toString('base64'),
    ...login,
    ...login.map(decoded),
    ...url.pathname.split('/').filter(({ length }) => length >= 12),
    ...secretsIn(capabilities),
  ]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  return {
    url: url.href,
    name: `${WEBDRIVER}${url.origin}`,
    capabilities,
    censor: (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text),
  };
}
