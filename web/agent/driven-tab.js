// The script of wasm/agent.html: a tab that the lock-step driver calls into.

import { readJob } from '../../portable/manifest.js';
import { launchInWorker } from './worker-agent.js';

/** @type {import('../../portable/drive.js').Agent} */
let agent;
let output = '';

/** @param {string} file a path in the bundle */
async function read(file) {
  const response = await fetch(`../${file.split('/').map(encodeURIComponent).join('/')}`);
  if (!response.ok) throw new Error(`${file} is missing from the bundle`);
  return new Uint8Array(await response.arrayBuffer());
}

const methods = {
  /** @param {import('../../portable/manifest.js').ModuleChoice} choice */
  async launch(choice) {
    const [script, job] = await Promise.all([read(`${choice.stem}.js`), readJob(choice, read)]);
    agent = launchInWorker(
      new TextDecoder().decode(script),
      job,
      (line) => (output += `${line}\n`),
    );
    return agent.started;
  },
  /** @param {object} request */
  ask: (request) => agent.ask(request),
  lastOutput: () => agent.lastOutput?.(),
  close: () => agent.close().then(() => ({ kind: 'ok' })),
};

/**
 * @param {keyof typeof methods} method
 * @param {any} argument
 */
async function twintickTab(method, argument) {
  const outcome = await methods[method](argument);
  const answer = JSON.stringify({ outcome, output });
  output = '';
  return answer;
}

Object.assign(globalThis, { twintickTab });
