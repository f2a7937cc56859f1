// The compilers and tools that a `--make` command finds. They come first on its PATH, under every
// usual name, since a Makefile may well say `CC = gcc`.

import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { join, quote } from 'shlex';
import which from 'which';
import { cCompilerBeside, nativeCompiler } from '../../toolchain/native-compiler.js';

/** @import {Toolchain} from '../../toolchain/toolchain.js' */

const COMPILER = fileURLToPath(new URL('compiler.js', import.meta.url));
const OPTIMISED = '-O3 -DNDEBUG';
const NAMES = { c: ['cc', 'gcc', 'clang'], 'c++': ['c++', 'g++', 'clang++'] };

/** The command line can override these. Under wasm Meson builds no shared library. */
const MESON_FILE = `[built-in options]
buildtype = 'release'
default_library = 'static'
`;
/** It takes Emscripten only as a cross compiler. */
const CROSS_FILE = `${MESON_FILE}[binaries]
c = 'emcc'
cpp = 'em++'
ar = 'emar'
strip = 'strip'
exe_wrapper = 'node'
[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
`;

/**
 * @param {Toolchain} toolchain
 * @returns {Record<string, string[]>} by language
 */
export function compilersOf({ variant, compiler, env }) {
  if (variant !== 'native')
    return { c: [path.join(path.dirname(compiler[0]), 'emcc')], 'c++': compiler };
  const named = env.CC || cCompilerBeside(compiler[0]) || which.sync('cc', { nothrow: true });
  return { c: named ? nativeCompiler(named).command : [...compiler, '-x', 'c'], 'c++': compiler };
}

/**
 * @param {string} folder of Emscripten
 * @returns {Record<string, string>} the line of each
 */
function wasmTools(folder) {
  const own = (/** @type {string} */ name) => `exec ${quote(path.join(folder, name))} "$@"`;
  return {
    ...Object.fromEntries(
      ['ar', 'ranlib', 'nm'].flatMap((name) =>
        [name, `gcc-${name}`, `em${name}`].map((alias) => [alias, own(`em${name}`)]),
      ),
    ),
    strip: 'true',
    emconfigure: 'exec "$@"',
    emmake: 'exec "$@"',
  };
}

/** @param {string[]} words for the command that sets a build up */
function mesonWith(words) {
  const meson = which.sync('meson', { nothrow: true });
  const others =
    'compile|install|test|configure|wrap|subprojects|introspect|--internal|--version|-v';
  const line = `case $1 in ${others}) ;; *) set -- "$@" ${join(words)};; esac`;
  return meson ? { meson: `${line}; exec ${quote(meson)} "$@"` } : {};
}

/**
 * @param {string} folder gets them
 * @param {Toolchain} toolchain
 * @param {import('./compiler.js').Settings} settings
 * @returns {NodeJS.ProcessEnv} for the command
 */
export function writeTools(folder, { variant, compiler, env }, settings) {
  const isWasm = variant !== 'native';
  const write = (/** @type {string} */ name, /** @type {string} */ text) => {
    fs.writeFileSync(path.join(folder, name), text, { mode: 0o755 });
    return path.join(folder, name);
  };
  fs.mkdirSync(folder, { recursive: true });
  const file = write('settings.json', JSON.stringify(settings));
  const compile = (/** @type {string} */ language) =>
    `unset NODE_EXTRA_CA_CERTS; exec ${join([process.execPath, COMPILER, file, language])} "$@"`;
  const tools = {
    ...Object.fromEntries(
      Object.entries(NAMES).flatMap(([language, names]) =>
        names.map((name) => [name, compile(language)]),
      ),
    ),
    ...(isWasm && { emcc: compile('c'), 'em++': compile('c++') }),
    ...(isWasm && wasmTools(path.dirname(compiler[0]))),
    ...mesonWith([
      isWasm ? '--cross-file' : '--native-file',
      write('meson.ini', isWasm ? CROSS_FILE : MESON_FILE),
    ]),
  };
  for (const [name, line] of Object.entries(tools)) write(name, `#!/bin/sh\n${line}\n`);
  const optimised = (/** @type {string} */ name) =>
    [OPTIMISED, env[name]].filter(Boolean).join(' ');
  return {
    ...env,
    PATH: [folder, settings.path].join(path.delimiter),
    ...(isWasm
      ? { CC: 'emcc', CXX: 'em++', AR: 'emar', RANLIB: 'emranlib', NM: 'emnm' }
      : { CC: 'cc', CXX: 'c++', AR: env.AR || 'ar' }),
    ...(isWasm && { CC_FOR_BUILD: which.sync('cc', { nothrow: true }) ?? undefined }),
    ...(isWasm && { CXX_FOR_BUILD: which.sync('c++', { nothrow: true }) ?? undefined }),
    CFLAGS: optimised('CFLAGS'),
    CXXFLAGS: optimised('CXXFLAGS'),
    // With shared libraries, libtool would leave a script in the place of each program.
    CONFIG_SITE: write('config.site', ': "${enable_shared=no}"\n'),
  };
}
