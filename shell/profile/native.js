// Names what src/runner/platform/native/profiler_linux.cpp has recorded.

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { disassemble, readSymbols, symbolize } from './llvm.js';
import { NoProfile, Profile } from './profile.js';

/** @import {CodeSymbol} from './llvm.js' */
/** @import {Place} from './profile.js' */

/** @typedef {{file: string, address: number, name: string}} Recorded */
/** @typedef {{position: number, file: string, symbol: CodeSymbol}} Called */

const SYSTEM_LIBRARY = /^(\/usr)?\/lib(64)?\//;

/**
 * @param {Profile} profile
 * @param {string} file
 * @param {Recorded[]} places in that file
 * @param {Map<number, Called>} called gets the functions that are not inlined
 * @returns {Promise<Place[][]>} the frames of each place, the outermost first
 */
async function framesIn(profile, file, places, called) {
  if (SYSTEM_LIBRARY.test(file) || !existsSync(file)) {
    const unnamed = `(${path.basename(file)})`;
    return places.map(({ name }) => [
      { frame: profile.frame({ name: name || unnamed, file, origin: 'system' }), line: 0 },
    ]);
  }
  const addresses = places.map(({ address }) => address);
  const [symbolAt, sources] = await Promise.all([readSymbols(file), symbolize(file, addresses)]);
  return addresses.map((address, index) => {
    const symbol = symbolAt(address);
    // A stub that leads to a shared library has none, and counts as its caller.
    if (!symbol) return [];
    const found = profile.placesOf(symbol, sources[index]);
    called.set(found[0].frame, { position: found[0].frame, file, symbol });
    return found;
  });
}

/**
 * @param {Profile} profile
 * @param {Called} called
 */
async function addCode(profile, { position, file, symbol }) {
  const plain = await disassemble(file, symbol);
  const addresses = plain.map(({ address }) => address);
  const sources = await symbolize(file, addresses);
  const instructions = plain.map((instruction, index) => ({
    ...instruction,
    file: sources[index][0]?.FileName,
    line: sources[index][0]?.Line,
  }));
  const steps = instructions.map((instruction, at) => ({
    instruction,
    places: profile.placesOf(symbol, sources[at]),
  }));
  profile.noteSizes(steps, ({ address }) => address);
  profile.undoSkid(position, steps);
  profile.addCode(position, 'native', instructions);
}

/** @param {string} recording the file that the runner was told to write */
export async function nativeProfile(recording) {
  if (!existsSync(recording)) {
    throw new NoProfile(
      process.platform === 'linux'
        ? 'its runner wrote no profile'
        : 'native code is profiled only on Linux',
    );
  }
  /** @type {{places: Recorded[], stacks: number[][]}} */
  const { places, stacks } = JSON.parse(readFileSync(recording, 'utf8'));
  const profile = new Profile(true);
  /** @type {Map<number, Called>} */
  const called = new Map();
  /** @type {Map<Recorded, Place[]>} */
  const frames = new Map();
  for (const file of new Set(places.map((place) => place.file))) {
    const own = places.filter((place) => place.file === file);
    const found = await framesIn(profile, file, own, called);
    own.forEach((place, index) => frames.set(place, found[index]));
  }
  if (places.length > 0 && called.size === 0) {
    throw new NoProfile('the program has no symbols; link it without -s');
  }
  for (const stack of stacks.filter(({ length }) => length > 0)) {
    const all = stack.toReversed().flatMap((place) => frames.get(places[place]) ?? []);
    profile.addSample(all, places[stack[0]].address);
  }
  for (const each of profile.hottest([...called.values()])) await addCode(profile, each);
  return profile;
}
