// Projects as people have them, under the oldest and the newest CMake.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { firstError } from '../../shell/builders/failures.js';
import { abiFlags, isForeign, readFlags, readWasmFlags } from '../../shell/toolchain/flags.js';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { executables, FIND, lists, measure, measureUnder, source } from './projects.js';

/** A download from here fails in a way that CMake would wait and try again for. */
async function brokenServer(context) {
  const seen = { connections: 0 };
  const server = createServer((socket) => {
    seen.connections++;
    socket.on('error', () => {}).end('500 no\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close());
  return { seen, url: `ftp://127.0.0.1:${server.address().port}/a.tar.gz` };
}

const PRESETS = {
  version: 3,
  configurePresets: [
    { name: 'base', hidden: true, cacheVariables: { CMAKE_CXX_FLAGS: '-DFROM_PRESET -m64' } },
    {
      name: 'fast',
      inherits: 'base',
      generator: 'Unix Makefiles',
      binaryDir: '${sourceDir}/out',
      toolchainFile: 'native.cmake',
      environment: { WORD: 'env' },
      cacheVariables: { SIDE: 'preset', CMAKE_PROJECT_INCLUDE: '${sourceDir}/after.cmake' },
    },
  ],
};

const denseProject = (url) => ({
  'CMakePresets.json': JSON.stringify(PRESETS),
  'native.cmake': 'set(CMAKE_CXX_COMPILER c++)\nset(TOOLCHAIN vcpkg)',
  'wasm.cmake': 'set(TOOLCHAIN after-${CMAKE_SYSTEM_NAME})',
  'after.cmake': 'set(AFTER included)',
  'one.cpp': source('BM_one', 'TEXT', '#ifndef FROM_PRESET\n#error no flags\n#endif'),
  'needy.cpp': source('BM_needy'),
  'other.cpp': '#error no suite links this',
  'old/CMakeLists.txt': 'cmake_minimum_required(VERSION 3.1)\nproject(old NONE)',
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.16...3.31)
    project(theirs CXX)
    set(CMAKE_CXX_STANDARD 20)
    include(CheckIncludeFileCXX)
    check_include_file_cxx(span HAS_SPAN)
    add_compile_options(-m64)
    add_subdirectory(old)
    execute_process(COMMAND \${CMAKE_COMMAND} -S \${PROJECT_SOURCE_DIR}/old -B \${PROJECT_BINARY_DIR}/nested
                    COMMAND_ERROR_IS_FATAL ANY)
    ${FIND}
    ${executables('one', 'needy')}
    target_compile_definitions(one PRIVATE TEXT="\${HAS_SPAN} \${SIDE} \${TOOLCHAIN} \${AFTER} $ENV{WORD}")

    include(CTest)
    find_package(GTest REQUIRED)
    find_package(GMock)
    find_package(Nowhere 2 REQUIRED part)
    find_package(PkgConfig)
    find_package(PkgConfig)
    if(PKG_CONFIG_FOUND)
      pkg_check_modules(UNPACKED REQUIRED IMPORTED_TARGET unpacked>=1)
      target_link_libraries(needy $<$<BOOL:0>:PkgConfig::UNPACKED>)
    endif()
    find_library(LOST_LIBRARY lost)
    find_path(LOST_HEADERS lost.h)
    include(FetchContent)
    FetchContent_Declare(Catch2 URL ${url})
    FetchContent_MakeAvailable(Catch2)
    include(Catch)
    add_executable(other other.cpp)
    target_link_libraries(other GTest::gtest_main \${GMOCK_LIBRARIES} Catch2::Catch2WithMain \${LOST_LIBRARY})
    target_include_directories(other PRIVATE \${LOST_HEADERS})
    gtest_discover_tests(other)
    catch_discover_tests(other)
    target_link_libraries(needy Nowhere::part)`,
});

for (const age of ['oldest', 'newest']) {
  test(`presets, toolchains, old parts and absent packages, under the ${age} CMake`, async (context) => {
    const { url, seen } = await brokenServer(context);
    const settings = [
      ...['--preset', 'fast', '--native-define', 'SIDE=own'],
      ...['--wasm-define', 'CMAKE_TOOLCHAIN_FILE=wasm.cmake'],
    ];
    const project = scratch(denseProject(url));
    const { cells, stderr } = await measureUnder(age)(project, 'native,node', ...settings);
    const { 'needy:* native': native, 'needy:* node': node, ...others } = cells;
    assert.deepEqual(
      others,
      {
        'BM_one native': '1 own vcpkg included env',
        'BM_one node': '1 preset after-Emscripten included env',
      },
      stderr,
    );
    for (const cell of [native, node]) assert.match(cell, /^error: .* it links Nowhere, which/);
    assert.match(stderr, /being native only: -m64$/m);
    assert.match(stderr, /unless --wasm-define gives them: CMAKE_TOOLCHAIN_FILE$/m);
    assert.match(stderr, /^Not found for wasm, and so left out: GMock GTest .*catch2$/m);
    assert.equal(seen.connections, 2);
  });
}

test('a dependency that a suite may need is named, with the option that spares it', async (context) => {
  const { url, seen } = await brokenServer(context);
  const project = scratch({
    'CMakeLists.txt': lists(`option(THEIRS_CHECKS "Build the unit tests" ON)
      option(THEIRS_LATEST "Use the fastest code" ON)
      if(THEIRS_CHECKS)
        include(FetchContent)
        FetchContent_Declare(samples URL ${url})
        FetchContent_MakeAvailable(samples)
      endif()
      find_package(Parallel REQUIRED)
      add_compile_options(\${Parallel_FLAGS})`),
  });
  const env = { no_proxy: '127.0.0.1' };
  const failure = (...more) => twintick(['run', project, '--targets', 'native', ...more], { env });
  const download = await failure();
  assert.match(
    download.stderr,
    /may help:\n {2}-DTHEIRS_CHECKS=OFF {2}\(Build the unit tests\)\n$/,
  );
  assert.deepEqual([download.status, seen.connections], [2, 1]);
  const search = await failure('-DTHEIRS_CHECKS=OFF');
  assert.match(search.stderr, /requires the package Parallel, which was not found/);
  assert.equal(search.status, 2);
});

test('a suite that cannot start names its file, and an empty one is named', async () => {
  const project = scratch({
    'one.cpp': source('BM_one'),
    'dropped.cpp': source('BM_dropped'),
    'empty.cpp': '',
    'reader.cpp': `#include <cstdio>
      #include <fstream>
      int main() {
        if (std::ifstream(DATA) || std::fopen("second.txt", "r")) return 0;
        std::puts("Usage: reader");
        return 1;
      }`,
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.1)
      set(CMAKE_TOOLCHAIN_FILE \${CMAKE_SOURCE_DIR}/native.cmake)
      project(theirs CXX)
      set(CMAKE_CXX_STANDARD 11)
      ${FIND}
      ${executables('one', 'empty', 'reader')}
      add_library(dropped STATIC dropped.cpp)
      target_link_libraries(dropped benchmark::benchmark)
      target_link_libraries(empty dropped)
      target_compile_definitions(reader PRIVATE DATA="\${PROJECT_SOURCE_DIR}/data/in.txt")`,
    'native.cmake': '',
  });
  const missing = 'at start: could not open data/in.txt, second.txt';
  const why = `${missing}; exited with status 1: Usage: reader`;
  const all = await measure(project, 'native,node');
  assert.deepEqual(all.cells, {
    'BM_one native': '',
    'BM_one node': '',
    'reader:* native': `error: ${why}`,
    'reader:* node': `error: ${missing}; main returned without running the benchmarks`,
  });
  assert.equal(all.status, 1);
  assert.match(all.stderr, /^note: Suite empty registers no benchmark/m);

  const some = await measure(project, 'native', '--filter', 'BM_one');
  assert.deepEqual([some.cells, some.status], [{ 'BM_one native': '' }, 0]);
  assert.ok(some.stderr.includes(`none is selected: ${why}`), some.stderr);
  const list = await twintick(['run', project, '--targets', 'native', '--list']);
  assert.match(list.stderr, /^note: Suite empty registers no benchmark/m);
});

test('a cell quotes the line that names the cause', () => {
  const causes = {
    "FileNotFoundError: No such file: 'clang-scan-deps'":
      'Traceback (most recent call last):\n  File "/a/b.py", line 1\n' +
      "FileNotFoundError: No such file: '/sdk/bin/clang-scan-deps'\nem++: error: it failed",
    'sh: 1: protoc: not found': 'a.cpp:1:1: warning: unused\n/bin/sh: 1: protoc: not found\ndone',
    'a.s:7: Error: no such instruction':
      'Assembler messages:\n/tmp/a.s:7: Error: no such instruction',
    'CMake Error at a.cmake:1 (message): These were not found: - gtest - gmock':
      'CMake Error at /m/a.cmake:1 (message):\n  These were not found:\n\n   - gtest\n   - gmock\n\nCall Stack',
    'the table is too large': 'Generating a table\nthe table is too large\n',
  };
  for (const [cause, output] of Object.entries(causes)) assert.equal(firstError(output), cause);
});

test("Apple's flags and -m64 are native, but among wasm's own -m64 means wasm64", () => {
  const flags = readFlags(['-framework', 'Metal', '-arch', 'arm64', '-m64'], String);
  assert.deepEqual(flags, [['-framework', 'Metal'], ['-arch', 'arm64'], ['-m64']]);
  assert.ok(flags.every((flag) => isForeign(flag, 'wasm') && !isForeign(flag, 'native')));
  assert.deepEqual(abiFlags(flags), []);
  for (const word of ['-m64', '--target=wasm64'])
    assert.deepEqual(abiFlags(readWasmFlags([word], String)), ['-sMEMORY64']);
});
