import path from 'node:path';
import { UserError } from '../../portable/errors.js';

/**
 * The flags after `--`, sorted for one variant. Their paths are absolute.
 * @typedef {object} Flags
 * @property {string[]} compile for compiling, and for linking too
 * @property {string[]} link for linking alone, after the objects
 * @property {string[]} dropped those that mean nothing to this variant's compiler
 */

export const SOURCE_FILE = /\.(cpp|cc|cxx|c\+\+|C)$/;

const TAKES_FOLDER = /^(-I|-L|-isystem|-iquote|-idirafter)(.*)$/s;
const TAKES_SCRIPT = /^(--js-library|--pre-js|--post-js|--embed-file)(?:=(.*))?$/s;
const TAKES_VALUE =
  /^-([DUlxzu]|include|imacros|isysroot|mllvm|X(linker|clang|assembler|preprocessor)|-param)$/;
const LINK_ONLY =
  /^([^-]|-l|-L|-Wl,|-Xlinker|-z$|-u$|-static|-rdynamic|-fuse-ld|--js-library|--p(re|ost)-js|--embed-file)/;
const NATIVE_ONLY =
  /^-(m(arch|tune|fpmath)=|mcpu=native|m(fma|bmi|popcnt|lzcnt|avx512)|pthread$|lpthread$|static)/;
const WASM_ONLY =
  /^-(s[A-Z][A-Z0-9_]+(=|$)|m(simd128|relaxed-simd|tail-call)$|lembind$|-(js-library|pre-js|post-js|embed-file|profiling))/;
// twintick's own layer stands in for Google Benchmark.
const REPLACED = /^-lbenchmark(_main)?$/;
const REFUSED = /^(-[cESx]|-o.*|-M.*|-shared|-fsyntax-only)$/s;

/**
 * Joins each flag with its value.
 * @param {string[]} words
 * @returns {string[][]}
 */
function group(words) {
  const rest = [...words];
  const valueOf = (/** @type {string} */ flag) => {
    const value = rest.shift();
    if (value === undefined)
      throw new UserError(`${flag}: this compiler flag needs a value; add one after it`);
    return value;
  };
  const groups = [];
  for (let word; (word = rest.shift()) !== undefined;) {
    const folder = TAKES_FOLDER.exec(word);
    const script = TAKES_SCRIPT.exec(word);
    if (REFUSED.test(word)) {
      throw new UserError(
        `${word}: twintick chooses what the compiler writes; leave this flag out`,
      );
    } else if (folder) groups.push([folder[1] + path.resolve(folder[2] || valueOf(word))]);
    else if (script) groups.push([script[1], path.resolve(script[2] ?? valueOf(word))]);
    else if (/^-[DUl]$/.test(word) || (word === '-s' && /^[A-Z]/.test(rest[0] ?? '')))
      groups.push([word + valueOf(word)]);
    else if (TAKES_VALUE.test(word)) groups.push([word, valueOf(word)]);
    else if (word.startsWith('-')) groups.push([word]);
    else if (/\.(a|o|dylib)$/.test(word)) groups.push([path.resolve(word)]);
    // Linked by name, or the program would look for it at this very path on every machine.
    else if (/\.so(\.\d+)*$/.test(word))
      groups.push([`-L${path.resolve(word, '..')}`, `-l:${path.basename(word)}`]);
    else {
      const remedy = SOURCE_FILE.test(word) ? 'name source files before --' : 'flags start with -';
      throw new UserError(`'${word}': neither a compiler flag nor a library; ${remedy}`);
    }
  }
  return groups;
}

/**
 * @param {string[]} words
 * @param {import('./toolchain.js').Variant} variant
 * @returns {Flags}
 */
export function sortFlags(words, variant) {
  const foreign = variant === 'native' ? WASM_ONLY : NATIVE_ONLY;
  /** @type {Flags} */
  const flags = { compile: [], link: [], dropped: [] };
  for (const flag of group(words).filter(([name]) => !REPLACED.test(name))) {
    const kind = foreign.test(flag[0]) ? 'dropped' : LINK_ONLY.test(flag[0]) ? 'link' : 'compile';
    flags[kind].push(...flag);
  }
  return flags;
}

/** @param {Flags} flags */
export function libraryFolders({ link }) {
  return link.flatMap((flag) => {
    if (flag.startsWith('-L')) return [flag.slice(2)];
    return /^\/.*\.dylib$/s.test(flag) ? [path.dirname(flag)] : [];
  });
}

/**
 * The files that the link flags may name; not all of them exist.
 * @param {Flags} flags
 */
export function linkInputs(flags) {
  return flags.link.flatMap((flag) => {
    if (!flag.startsWith('-l')) return flag.startsWith('-Wl,') ? flag.split(/[,=]/) : [flag];
    const name = flag.slice(2);
    const files = name.startsWith(':')
      ? [name.slice(1)]
      : ['a', 'so', 'dylib'].map((end) => `lib${name}.${end}`);
    return libraryFolders(flags).flatMap((folder) => files.map((file) => path.join(folder, file)));
  });
}
