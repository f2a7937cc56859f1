// `npm run peers` measures twintick beside other programs and holds the ratios to their targets.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { onExit } from 'signal-exit';
import { UserError } from '../../portable/errors.js';
import { builtInBundle } from '../../shell/builders/index.js';
import { croaring } from './bits/croaring.js';
import { decode } from './bits/decode.js';
import { floor } from './bits/floor.js';
import { perf } from './bits/perf.js';
import { simd128 } from './bits/simd128.js';
import { runContest } from './contest.js';
import { gbench } from './gbench/same-number.js';
import { UnavailablePeer } from './peer.js';
import { table } from './table.js';
import { schedulers } from './yield/schedulers.js';

/** @type {import('./peer.js').Peer[]} */
const PEERS = [perf, decode, croaring, floor, simd128, schedulers, gbench];

const USAGE = `npm run peers -- [PEER...] [--rounds 9] [--bundle DIR]

${PEERS.map(({ name, description }) => `  ${name.padEnd(10)}${description}`).join('\n')}

With no PEER, all that are installed. --bundle uses a built bundle in place of building dist/.
Exit status: 0 every target met, 1 a target missed, 2 bad usage or a named peer is missing.`;

const log = console.error;

function parseCommandLine() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        rounds: { type: 'string', default: '9' },
        bundle: { type: 'string' },
        help: { type: 'boolean', short: 'h' },
      },
    });
  } catch (error) {
    const [cause] = /** @type {Error} */ (error).message.split(/\.\s/);
    throw new UserError(`${cause}; see --help`);
  }
}

/** @param {string} name */
function peerNamed(name) {
  const peer = PEERS.find((known) => known.name === name);
  if (peer) return peer;
  throw new UserError(`${name}: no such peer; choose from ${PEERS.map((p) => p.name).join(', ')}`);
}

/** @param {string} text */
function roundsFrom(text) {
  if (/^[1-9]\d{0,2}$/.test(text)) return Number(text);
  throw new UserError(`--rounds ${text}: give a whole number from 1 to 999`);
}

/** @param {string | undefined} given */
async function findBundle(given) {
  if (given === undefined) return builtInBundle({ log });
  if (fs.existsSync(path.join(given, 'twintick.json'))) return path.resolve(given);
  throw new UserError(`--bundle ${given}: not a bundle; \`npm run build\` makes one in dist/`);
}

function makeScratch() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'twintick-peers-'));
  onExit(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Prints the peer's table, and returns whether all its targets were met.
 * @param {import('./peer.js').Peer} peer
 * @param {string} bundle
 * @param {number} rounds
 */
async function runPeer(peer, bundle, rounds) {
  const contests = await peer.prepare({ bundle, scratch: makeScratch(), log });
  const outcomes = [];
  for (const [index, contest] of contests.entries()) {
    log(`Measuring ${peer.name}, ${index + 1} of ${contests.length}`);
    outcomes.push(...(await runContest(contest, rounds)));
  }
  console.log(`\n${peer.name}: ${peer.description}\n${table(outcomes)}`);
  return outcomes.every(({ met }) => met);
}

async function main() {
  const { values, positionals: names } = parseCommandLine();
  if (values.help) return console.log(USAGE);
  const peers = names.length ? names.map(peerNamed) : PEERS;
  const rounds = roundsFrom(values.rounds);
  const bundle = await findBundle(values.bundle);

  console.log(
    `${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, Node ${process.version}`,
  );
  console.log(`Speed-up is their time over ours: the median of ${rounds} interleaved rounds.`);
  for (const peer of peers) {
    try {
      if (!(await runPeer(peer, bundle, rounds))) process.exitCode = 1;
    } catch (error) {
      if (!(error instanceof UnavailablePeer) || names.length) throw error;
      console.log(`\n${peer.name}: not measured: ${error.message}`);
    }
  }
}

try {
  await main();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
