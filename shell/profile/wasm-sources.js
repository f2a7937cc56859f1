// Tells the functions and lines of an optimised module's instructions, by way of the files that
// optimised.js has left beside it.

import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { readerAt, SECTION } from '../../portable/wasm-edits.js';
import { readSymbols, symbolize } from './llvm.js';
import { filesOf } from './optimised.js';
import { NoProfile } from './profile.js';

/** @import {CodeSymbol, SourceFrame} from './llvm.js' */

/** @typedef {{symbol: CodeSymbol, offset: number}} Spot an instruction of a function */

/** @type {SourceFrame} */
const UNKNOWN = { FunctionName: '', FileName: '', Line: 0, StartFileName: '', StartLine: 0 };

/** @param {string} stem of the module's files */
export async function readSources(stem) {
  const files = filesOf(stem);
  const payload = JSON.parse(readFileSync(files.map, 'utf8'));
  if (!payload.mappings) throw new NoProfile('this Binaryen has lost the places of its code');
  const map = new SourceMap(payload);
  const linkedAt = await readSymbols(files.linked);
  const codeStart = readerAt(readFileSync(files.linked), SECTION.code)?.at ?? 0;

  /** @param {Spot} spot */
  function originOf({ symbol, offset }) {
    const entry = map.findEntry(0, offset);
    const known = 'originalSource' in entry && entry.originalSource !== undefined;
    const from = known && entry.generatedColumn >= symbol.start && linkedAt(entry.originalLine);
    if (!from) return undefined;
    // To the second function of one name Binaryen adds a number.
    const isOwn = [symbol.name, symbol.name.replace(/_\d+$/, '')].includes(from.name);
    return { name: from.name, isOwn, address: entry.originalLine - codeStart };
  }

  /** @param {ReturnType<typeof originOf>[]} origins */
  async function framesOf(origins) {
    const known = origins.filter((origin) => origin !== undefined);
    const found = await symbolize(
      files.linked,
      known.map(({ address }) => address),
    );
    let next = 0;
    return origins.map((origin) => {
      const frames = origin ? found[next++] : [];
      // LLVM looks this name up among the symbols, which count from the start of the file.
      if (origin && frames.length > 0) frames[frames.length - 1].FunctionName = origin.name;
      return frames;
    });
  }

  return {
    /**
     * @param {CodeSymbol[]} symbols
     * @returns {Promise<SourceFrame[]>} where each starts
     */
    async ofFunctions(symbols) {
      const origins = symbols.map((symbol) => {
        for (let offset = symbol.start; offset < symbol.end; offset++) {
          const origin = originOf({ symbol, offset });
          if (origin?.isOwn) return origin;
        }
        return undefined;
      });
      return (await framesOf(origins)).map((frames) => frames.at(-1) ?? UNKNOWN);
    },

    /**
     * @param {Spot[]} spots
     * @returns {Promise<SourceFrame[][]>} the innermost first; none for what Binaryen has written
     */
    async ofInstructions(spots) {
      const origins = spots.map(originOf);
      const found = await framesOf(origins);
      // Binaryen has inlined the others, and does not tell at which line.
      return found.map((frames, at) =>
        origins[at]?.isOwn === false ? [...frames, UNKNOWN] : frames,
      );
    },
  };
}
