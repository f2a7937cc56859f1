// What only V8's older profiler, `--prof`, tells: the tier and the instruction of each sample. It
// stamps them too late to leave short pauses out, and cannot run beside the newer one.

import { FIRST_SPAN, withinSpans } from '../../portable/spans.js';
import { INTERVAL_US } from './profile.js';
import { causesOfSamples } from './skid.js';

/** @typedef {{name: string, start: number, end: number, optimised: boolean}} Code */
/** @typedef {{time: number, address: number}} Tick */

/** With fewer in a function, its shares say little. */
const LEAST_TICKS = 10;

/**
 * @param {string} file for the log
 * @param {boolean} printCode
 */
export function v8LogFlags(file, printCode) {
  return [
    '--prof',
    `--prof-sampling-interval=${INTERVAL_US}`,
    `--logfile=${file}`,
    '--no-logfile-per-isolate',
    ...(printCode ? ['--print-wasm-code'] : []),
  ];
}

/**
 * @param {string} log
 * @param {import('../../portable/spans.js').Spans} spans
 */
function readLog(log, spans) {
  /** @type {Code[]} */
  const codes = [];
  /** @type {Tick[]} */
  const ticks = [];
  let originUs = NaN;
  for (const line of log.split('\n')) {
    const fields = line.split(',');
    if (fields[0] === 'tick') {
      ticks.push({ address: Number(fields[1]), time: Number(fields[2]) });
    } else if (fields[0] === 'code-creation') {
      const [time, start, size, name, , tier] = fields.slice(3);
      if (name.startsWith(`${FIRST_SPAN} `)) originUs ||= Number(time) - spans.mark * 1000;
      codes.push({
        name: name.replaceAll('\\x2C', ','),
        start: Number(start),
        end: Number(start) + Number(size),
        optimised: tier === '*',
      });
    }
  }
  const timed = ticks.map((tick) => ({ ...tick, time: (tick.time - originUs) / 1000 }));
  return { codes, ticks: withinSpans(timed, spans) };
}

/**
 * @param {string} printed by `--print-wasm-code`
 * @param {Code} code
 * @param {Tick[]} ticks
 * @returns {import('../../portable/types.js').Instruction[]}
 */
function machineCode(printed, { start }, ticks) {
  const first = printed.search(new RegExp(`^0x0*${start.toString(16)} +0 `, 'm'));
  if (first < 0) return [];
  const listing = printed.slice(first, printed.indexOf('\n\n', first));
  const instructions = [...listing.matchAll(/^0x[\da-f]+ +([\da-f]+) +[\da-f]+ +(.*)$/gm)].map(
    ([, at, text]) => ({
      address: parseInt(at, 16),
      text: text
        .replace(/^REX\.W /, '')
        .replace(/0x[\da-f]+ +<\+(0x[\da-f]+)>/, '$1')
        .replace(/\s+/g, ' '),
    }),
  );
  const causes = causesOfSamples(instructions);
  return instructions.map((instruction, at) => ({
    ...instruction,
    samples: ticks.filter(({ address }) => causes.get(address - start) === at).length,
  }));
}

/**
 * Adds each function's share in the baseline tier, and the machine code of the hottest if that was printed.
 * @param {import('./wasm.js').WasmProfile} profile
 * @param {{log: string, printed: string, spans: import('../../portable/spans.js').Spans}} run
 */
export function addV8Details(profile, { log, printed, spans }) {
  const { codes, ticks } = readLog(log, spans);
  /** @type {(code: Code, address: number) => boolean} */
  const has = ({ start, end }, address) => start <= address && address < end;
  const hottest = profile.hottestFunctions().map(({ position }) => position);
  for (const { position, symbol } of profile.wasmFunctions) {
    const tiers = codes
      .filter(({ name }) => name === symbol.name)
      .map((code) => ({ code, own: ticks.filter(({ address }) => has(code, address)) }))
      .sort((one, other) => other.own.length - one.own.length);
    /** @type {(some: typeof tiers) => number} */
    const count = (some) => some.reduce((sum, { own }) => sum + own.length, 0);
    if (count(tiers) < LEAST_TICKS) continue;
    const baseline = tiers.filter(({ code }) => !code.optimised);
    profile.functions[position].baseline_share = count(baseline) / count(tiers);
    const [{ code, own }] = tiers;
    const instructions = hottest.includes(position) ? machineCode(printed, code, own) : [];
    if (instructions.length > 0)
      profile.disassemblies.push({ function: position, kind: 'engine', instructions });
  }
}
