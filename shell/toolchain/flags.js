import { existsSync } from 'node:fs';
import path from 'node:path';
import { split } from 'shlex';
import { UserError } from '../../portable/errors.js';
import { languageOf } from './languages.js';

/** @typedef {'native' | 'wasm'} Side */
/** @typedef {string[]} Flag with its value, where that is a word of its own */

/**
 * The user's flags for one side.
 * @typedef {object} Flags
 * @property {string[]} compile for compiling, and for linking too
 * @property {string[]} link for linking alone, after the objects
 */

const TAKES_FOLDER = /^(-I|-L|-F|-isystem|-iquote|-idirafter)(.*)$/s;
const TAKES_SCRIPT = /^(--js-library|--pre-js|--post-js|--(?:embed|preload)-file)(?:=(.*))?$/s;
const TAKES_VALUE =
  /^-([DUlxzu]|include|imacros|isysroot|arch|(weak_)?framework|mllvm|X(linker|clang|assembler|preprocessor)|-param)$/;
const LINK_ONLY =
  /^([^-]|-l|-L|-Wl,|-Xlinker|-(weak_)?framework$|-z$|-u$|-static|-rdynamic|-fuse-ld|--js-library|--p(re|ost)-js|--(embed|preload)-file)/;
const NATIVE_ONLY =
  /^-(m(arch|tune|fpmath)=|mcpu=native|m(no-)?(fma|bmi|popcnt|lzcnt|avx512)|m(32|64)$|pthread$|lpthread$|static|F|(arch|(weak_)?framework)$)/;
const WASM_ONLY =
  /^-(s[A-Z][A-Z0-9_]+(=|$)|m(no-)?(simd128|relaxed-simd|tail-call)$|f(no-)?wasm-exceptions$|lembind$|-(js-library|pre-js|post-js|(embed|preload)-file|profiling|closure))/;
/** Another compiler, a 32-bit size_t or our headers may raise a warning that a project never saw. */
export const FATAL_WARNINGS = /^-(Werror(=.*)?|pedantic-errors)$/;
/** Clang would warn of each warning option that only GCC has, and of each flag for the other step. */
export const QUIET = ['-Wno-unknown-warning-option', '-Wno-unused-command-line-argument'];
/** twintick has a variant for that. The `-s` may be a word of its own. */
export const ASKS_FOR_THREADS = /^(-s)?(USE_PTHREADS|PROXY_TO_PTHREAD)(=1)?$/;
const FOR_NATIVE_LINKER =
  /^-(l(atomic|stdc\+\+fs)$|fuse-ld=|Wl,(-z,|-B|--(no-)?as-needed|--hash-style|--build-id|--exclude-libs))/;
// twintick's own layer stands in for Google Benchmark.
const REPLACED = /^-lbenchmark(_main)?$/;
const REFUSED = /^(-[cESx]|-o.*|-M.*|-shared|-fsyntax-only)$/s;

/** Code that is compiled with one of these links only with code that has it too. */
const ABI = /^-s(MEMORY64|WASM_LEGACY_EXCEPTIONS)(=\d)?$/;
/** Newer versions of Emscripten know these, and every version knows -sMEMORY64. */
const WASM64 = /^(-m64|--target=wasm64(-unknown-emscripten)?)$/;
/** Asks for exceptions through JavaScript in place of wasm's own. */
export const JS_EXCEPTIONS = '-fno-wasm-exceptions';
/**
 * The user's flags that turn off one of a variant's, and what the runner then gets in its place.
 */
const OPT_OUTS = [
  { usual: '-msimd128', asked: /^-mno-simd128$/, instead: '-mno-simd128' },
  {
    usual: '-fwasm-exceptions',
    asked: /^-(fno-wasm-exceptions|sDISABLE_EXCEPTION_CATCHING=0|sNO_DISABLE_EXCEPTION_CATCHING)$/,
    instead: '-fexceptions',
  },
];
/** Emscripten takes these for a choice against wasm exceptions, which the runner needs. */
const WASM_SPELLINGS = new Map([
  ['-fno-exceptions', '-fno-cxx-exceptions'],
  ['-fexceptions', '-fcxx-exceptions'],
  [JS_EXCEPTIONS, '-fcxx-exceptions'],
]);
const OF_ONE_LANGUAGE = {
  c: /^-std=(c|gnu|iso9899:)\d/,
  'c++':
    /^-(std=\w+\+\+|stdlib=|f(no-)?(rtti|permissive|coroutines|threadsafe-statics|visibility-inlines-hidden)$)/,
};

/** @param {string} part of a command. In double quotes, shlex keeps the backslash of `\$`. */
const unescaped = (part) => (part[0] === '"' ? part.replace(/(\\\\)|\\([$`])/g, '$1$2') : part);

/**
 * @param {string} text flags, quoted as for a shell
 * @param {string} [option] that has given them, for a message
 */
export function wordsOf(text, option) {
  try {
    return split(text.replace(/'[^']*'|\\.|"(?:[^"\\]|\\.)*"/gs, unescaped));
  } catch {
    const subject = option ? `${option} ${text}: ` : '';
    throw new UserError(`${subject}it ends inside a quote or an escape; close that`);
  }
}

/**
 * One entry of a list as the flags that it holds. A space alone does not tell, as in `-DNAME=a b`.
 * @param {string} text
 */
export function flagsIn(text) {
  const [first, ...rest] = text.trim().split(/\s+/);
  const takesValue =
    TAKES_FOLDER.exec(first)?.[2] === '' ||
    TAKES_VALUE.test(first) ||
    /^-(s$|-[\w-]+$)/.test(first);
  const several = rest.some((word) => /^--?[A-Za-z]/.test(word)) || (takesValue && rest.length > 0);
  if (!first.startsWith('-') || !several) return [text];
  const words = wordsOf(text.replace(/(?<=^|\s)-D\s+/g, '-D'), 'the flags');
  // Quotes that hold the spaces are a part of the one flag, as in -DTEXT="a -b".
  return words.length > 1 || takesValue ? words : [text];
}

/**
 * Checks the user's words, and joins each flag with its value.
 * @param {string[]} words
 * @param {(path: string) => string} place gives a path as the compiler will need it
 * @returns {Flag[]}
 */
export function readFlags(words, place) {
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
    } else if (folder) groups.push([folder[1] + place(folder[2] || valueOf(word))]);
    else if (script) groups.push([script[1], place(script[2] ?? valueOf(word))]);
    else if (/^-[DUl]$/.test(word) || (word === '-s' && /^[A-Z]/.test(rest[0] ?? '')))
      groups.push([word + valueOf(word)]);
    else if (TAKES_VALUE.test(word)) groups.push([word, valueOf(word)]);
    else if (word.startsWith('-')) groups.push([word]);
    else if (/\.(a|o|dylib)$/.test(word)) groups.push([place(word)]);
    // Linked by name, or the program would look for it at this very path on every machine.
    else if (/\.so(\.\d+)*$/.test(word))
      groups.push([`-L${place(path.dirname(word))}`, `-l:${path.basename(word)}`]);
    else {
      const remedy = languageOf(word) ? 'name source files before --' : 'flags start with -';
      throw new UserError(`'${word}': neither a compiler flag nor a library; ${remedy}`);
    }
  }
  return groups.filter(([name]) => !REPLACED.test(name));
}

/**
 * Like `readFlags`, for words that are given to wasm alone, where -m64 names no processor.
 * @type {typeof readFlags}
 */
export function readWasmFlags(words, place) {
  return readFlags(words, place).map((flag) => (WASM64.test(flag[0]) ? ['-sMEMORY64'] : flag));
}

/**
 * The same flags, with their paths led elsewhere.
 * @param {string[]} words
 * @param {(path: string) => string} place
 */
export function placeFlags(words, place) {
  return readFlags(words, place).flatMap(([name, ...values]) =>
    // Such a file may also be one for the compiler to find in the include folders.
    /^-(include|imacros)$/.test(name) && existsSync(place(values[0]))
      ? [name, place(values[0])]
      : [name, ...values],
  );
}

/**
 * Whether the flag is known to be for the other side, without asking a compiler.
 * @param {Flag} flag
 * @param {Side} side
 */
export function isForeign([name], side) {
  return (side === 'native' ? WASM_ONLY : NATIVE_ONLY).test(name);
}

/**
 * Of a word in a project's own commands.
 * @param {string} word
 * @param {boolean} [bare] what ships has threads if its project asks for them
 */
export const isNativeOnly = (word, bare) =>
  !(bare && word === '-pthread') && (isForeign([word], 'wasm') || FOR_NATIVE_LINKER.test(word));

/**
 * @param {Side} side
 * @param {Flag[]} flags
 * @param {boolean} [bare] there is no runner, so the flags mean what they do to Emscripten
 * @returns {Flag[]}
 */
export function spelledFor(side, flags, bare) {
  if (side === 'native') return flags;
  if (bare) return flags.map((flag) => (flag[0] === JS_EXCEPTIONS ? ['-fexceptions'] : flag));
  return flags.map(([name, ...value]) => [WASM_SPELLINGS.get(name) ?? name, ...value]);
}

/**
 * @param {Flag[]} flags
 * @returns {Flags}
 */
export function sortFlags(flags) {
  return {
    compile: flags.filter(([name]) => !LINK_ONLY.test(name)).flat(),
    link: flags.filter(([name]) => LINK_ONLY.test(name)).flat(),
  };
}

/**
 * @param {string[]} words
 * @param {'c' | 'c++'} language
 */
export function flagsForLanguage(words, language) {
  return words.filter((word) => !OF_ONE_LANGUAGE[language === 'c' ? 'c++' : 'c'].test(word));
}

/**
 * Those that the runner has to be compiled with too.
 * @param {Flag[]} flags
 */
export function abiFlags(flags) {
  const names = flags.map(([name]) => name);
  const taken = OPT_OUTS.filter(
    ({ usual, asked }) =>
      names.findLastIndex((name) => asked.test(name)) > names.lastIndexOf(usual),
  );
  return [...names.filter((name) => ABI.test(name)), ...taken.map(({ instead }) => instead)];
}

/**
 * The flags of the variants that these turn off.
 * @param {string[]} abi
 */
export function flagsTurnedOff(abi) {
  return OPT_OUTS.filter(({ instead }) => abi.includes(instead)).map(({ usual }) => usual);
}

/**
 * With `-sMEMORY64=2` Emscripten lowers the module to 32 bits, for any engine.
 * @param {string[]} abi
 */
export function needsMemory64(abi) {
  return /^-sMEMORY64(=1)?$/.test(abi.findLast((flag) => flag.startsWith('-sMEMORY64')) ?? '');
}

/**
 * Flags that link benchmarks without the runner. Such a program does not run, but it has their code.
 * @param {string} variant
 */
export function withoutRunner(variant) {
  if (variant === 'native') return ['-Wl,--unresolved-symbols=ignore-all', '-Wl,--noinhibit-exec'];
  // The benchmarks are reached through the table of functions.
  return [
    '-sERROR_ON_UNDEFINED_SYMBOLS=0',
    '-sWARN_ON_UNDEFINED_SYMBOLS=0',
    '-sALLOW_TABLE_GROWTH',
  ];
}

/** @param {Flags} flags */
export function libraryFolders({ link }) {
  return link.flatMap((flag) => {
    if (flag.startsWith('-L')) return [flag.slice(2)];
    return /^[^-].*\.dylib$/s.test(flag) ? [path.dirname(flag)] : [];
  });
}
