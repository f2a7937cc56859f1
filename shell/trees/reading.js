// What a command reads beside the inputs that it declares: the files that its flags name, those that
// its depfile lists, and the libraries that the linker finds.

import fs from 'node:fs';
import path from 'node:path';
import { statusOf } from '../cache/input-states.js';
import { wordsOf } from '../toolchain/flags.js';
import { run } from '../toolchain/run.js';

/** @import {Toolchain} from '../toolchain/toolchain.js' */

const SEARCH_VARIABLES = ['CPATH', 'C_INCLUDE_PATH', 'CPLUS_INCLUDE_PATH', 'LIBRARY_PATH'];
const OTHER_VARIABLES = ['CMAKE_PREFIX_PATH', 'PKG_CONFIG_PATH', 'CC', 'CFLAGS'];
/** Searched before /usr/include, even where nothing has been read from it yet. */
const LOCAL_HEADERS = '/usr/local/include';
const FOLDER_FLAG = /^(-I|-isystem|-iquote|-idirafter|-L|--library-path=?)(.*)$/s;
const LIBRARY_FLAG = /^(-l|--library=)(.*)$/s;
const WRITES_DEPFILE = /-MF|--dependency-file|cmake_transform_depfile/;
const EMBEDDING_FLAG = /^(--embed-file|--preload-file)=?(.*)$/s;

/**
 * All that a step depends on which is neither in its command nor in a file.
 * @param {Toolchain} toolchain
 */
export function settingOf({ id, env }) {
  return [id, ...[...SEARCH_VARIABLES, ...OTHER_VARIABLES].map((name) => env[name])];
}

/**
 * Where the compiler and its linker look for libraries by themselves.
 * @param {Toolchain} toolchain
 */
export async function linkerFolders({ variant, compiler, abi, env }) {
  const ask = (/** @type {string[]} */ ...command) =>
    run('', command, { env: { ...env, LC_ALL: 'C' } }).then(
      ({ stdout }) => stdout,
      // Not every linker answers, and those that do not have no folders of their own.
      () => '',
    );
  const driver = await ask(...compiler, ...abi, '-print-search-dirs');
  const linker = variant === 'native' && (await ask(...compiler, '-print-prog-name=ld')).trim();
  const script = linker ? await ask(linker, '--verbose') : '';
  return [
    ...(/^libraries: =(.*)/m.exec(driver)?.[1].split(':') ?? []),
    ...[...script.matchAll(/SEARCH_DIR\("=?(.*?)"\)/g)].map(([, folder]) => folder),
  ].map((folder) => path.resolve(folder));
}

/**
 * The words of a command, those for the linker unwrapped.
 * @param {string} command
 */
function wordsOfStep(command) {
  let words;
  try {
    words = wordsOf(command);
  } catch {
    // A project's own step may hold any shell syntax.
    words = command.split(/\s+/);
  }
  return words
    .flatMap((word) => (word.startsWith('-Wl,') ? word.split(',').slice(1) : [word]))
    .filter((word) => word !== '-Xlinker');
}

/**
 * @param {string[]} words
 * @param {RegExp} flag its second group is the value, which else is the next word
 */
function valuesOf(words, flag) {
  return words.flatMap((word, index) => {
    const match = flag.exec(word);
    return match ? [match[2] || (words[index + 1] ?? '')] : [];
  });
}

/** @param {string} name what follows -l */
function libraryFiles(name) {
  if (name.startsWith(':')) return [name.slice(1)];
  return ['a', 'so', 'dylib', 'tbd', 'js'].map((ending) => `lib${name}.${ending}`);
}

/**
 * The prerequisites of the first rule, as compilers write them for Make. Ninja's own list would not do:
 * it cuts a path apart at `;`, `'`, `&` and the like.
 * @param {string} depfile
 */
function listedIn(depfile) {
  const rule = /: (.*)/.exec(fs.readFileSync(depfile, 'utf8').replaceAll('\\\n', ' '))?.[1];
  return (rule?.match(/(\\.|\S)+/g) ?? []).map((name) => name.replace(/\\([ #:])|\$(\$)/g, '$1$2'));
}

/**
 * Writes what `listedIn` reads.
 * @param {string} depfile
 * @param {string[]} files
 */
export function writeDepfile(depfile, files) {
  const names = files.map((file) => file.replace(/[ #]/g, '\\$&').replaceAll('$', '$$$$'));
  fs.writeFileSync(depfile, `object: ${names.join(' \\\n ')}\n`);
}

/**
 * @param {string} command
 * @param {string} cwd
 * @param {NodeJS.ProcessEnv} env
 * @returns {import('../cache/input-states.js').Reading} without the libraries, which `names` leads to
 */
export function readingOf(command, cwd, env) {
  const words = wordsOfStep(command);
  const absolute = (/** @type {string} */ name) => path.resolve(cwd, name);
  const named = words
    .filter((word) => !word.startsWith('-D'))
    .flatMap((word) => [word, word.replace(/^(@|-T|-.*?=)/s, '')])
    .map(absolute)
    .filter((file) => statusOf(file)?.isFile());
  // A custom command names the depfile that it writes, and then the one that CMake makes of that.
  const depfile = WRITES_DEPFILE.test(command) && named.findLast((file) => file.endsWith('.d'));
  const listed = depfile ? listedIn(depfile).map(absolute) : [];
  const embedded = valuesOf(words, EMBEDDING_FLAG).map((value) => absolute(value.split('@')[0]));
  const inherited = SEARCH_VARIABLES.flatMap((name) => env[name]?.split(':') ?? []);
  return {
    files: [...named.filter((file) => file !== depfile), ...listed, ...embedded],
    folders: [...valuesOf(words, FOLDER_FLAG), ...inherited, LOCAL_HEADERS].map(absolute),
    names: valuesOf(words, LIBRARY_FLAG).flatMap(libraryFiles),
  };
}
