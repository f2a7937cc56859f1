import path from 'node:path';
import which from 'which';
import { UserError } from '../../portable/errors.js';
import { programIdentity } from '../cache/digest.js';

/**
 * The user's C++ compiler, as a command, and what tells one such compiler from another.
 * @param {string} [CXX]
 */
export function nativeCompiler(CXX = process.env.CXX) {
  const { CXXFLAGS, LDFLAGS } = process.env;
  const find = (/** @type {string} */ name) => which.sync(name, { nothrow: true });
  // CXX may be a path with spaces, or a command with arguments.
  const [name, ...args] = !CXX ? [] : find(CXX) ? [CXX] : CXX.trim().split(/\s+/);
  const program = name ? find(name) : (find('c++') ?? find('g++') ?? find('clang++'));
  if (!program) {
    throw new UserError(
      CXX
        ? `CXX: '${CXX}' was not found; set it to a C++20 compiler, or unset it`
        : 'C++ compiler: none on PATH; install g++ 12 or clang 14 or later (apt-get install g++), or set CXX',
    );
  }
  const command = [path.resolve(program), ...args];
  return { command, identity: [programIdentity(command[0]), args, CXXFLAGS, LDFLAGS] };
}

/**
 * The C compiler of the same make and version, if it is there.
 * @param {string} cxx
 */
export function cCompilerBeside(cxx) {
  const name = path.basename(cxx).replace('clang++', 'clang').replace('g++', 'gcc');
  const found = which.sync(path.join(path.dirname(cxx), name), { nothrow: true });
  return found && name !== path.basename(cxx) ? found : undefined;
}
