// The ways in which projects reach Google Benchmark.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { installedPackage } from '../../shell/products/products.js';
import { toolchainFor } from '../../shell/toolchain/toolchain.js';
import { quickRows } from '../support/bundle.js';
import { scratch } from '../support/scratch.js';
import { ADDRESS, lists, measureUnder, source, withEmptyFolder } from './projects.js';

const measure = measureUnder('newest');

const VERSION = `#ifndef TWINTICK_GBENCH_VERSION
#define TWINTICK_GBENCH_VERSION 0
#endif`;
const BENCH = source('BM_way', 'std::to_string(TWINTICK_GBENCH_VERSION)', VERSION);
const linking = (library) => `add_executable(way bench.cpp)
target_link_libraries(way ${library})`;
const DECLARE = `include(FetchContent)
FetchContent_Declare(timing GIT_REPOSITORY ${ADDRESS} GIT_TAG v1.9.1)`;

/** For each way, the version of Google Benchmark that it shows, and the project's files. */
const WAYS = {
  'an empty submodule': [
    0,
    {
      '.gitmodules': `[submodule "timing"]\r\n\tpath = extern/timing\r\n\turl = ${ADDRESS}\r\n`,
      'CMakeLists.txt': lists(`${linking('benchmark_main')}
        if(NOT EXISTS \${PROJECT_SOURCE_DIR}/extern/timing/CMakeLists.txt)
          message(FATAL_ERROR "check the submodules out")
        endif()
        add_subdirectory(extern/timing)
        target_compile_options(benchmark PRIVATE -w)`),
    },
  ],
  'a submodule that is checked out': [
    10803,
    {
      'third_party/gb/CMakeLists.txt': 'project (benchmark VERSION 1.8.3)\nmessage(FATAL_ERROR no)',
      'third_party/gb/include/benchmark/benchmark.h': '#error this is the real one',
      'CMakeLists.txt': lists(`add_subdirectory(third_party/gb)
        include_directories(third_party/gb/include)
        ${linking('benchmark::benchmark')}`),
    },
  ],
  find_package: [
    10900,
    {
      'CMakeLists.txt': lists('add_subdirectory(bench)'),
      'bench/CMakeLists.txt': `find_package(benchmark 1.9 REQUIRED)
        add_executable(benchmark ../bench.cpp)
        target_link_libraries(benchmark PRIVATE benchmark::benchmark_main)`,
    },
  ],
  'find_package with a module of its own': [
    0,
    {
      'FindBenchmark.cmake': 'message(FATAL_ERROR "this would find the real one")',
      'CMakeLists.txt': lists(`set(CMAKE_MODULE_PATH \${PROJECT_SOURCE_DIR})
        find_package(Benchmark REQUIRED)
        ${linking('${BENCHMARK_LIBRARIES}')}`),
    },
  ],
  FetchContent: [
    10901,
    {
      'CMakeLists.txt': lists(`${DECLARE}
        FetchContent_Declare(googletest GIT_REPOSITORY file:///nowhere/googletest.git)
        FetchContent_MakeAvailable(googletest timing)
        ${linking('benchmark::benchmark')}`),
    },
  ],
  'a download at configure time': [
    10502,
    {
      'download.txt.in': `cmake_minimum_required(VERSION 3.14)
        project(download NONE)
        include(ExternalProject)
        ExternalProject_Add(timing URL file:///nowhere/google/benchmark/archive/v1.5.2.tar.gz
          SOURCE_DIR "@PROJECT_SOURCE_DIR@/fetched" CONFIGURE_COMMAND "" BUILD_COMMAND "" INSTALL_COMMAND "")
        ExternalProject_Add(other SOURCE_DIR "@PROJECT_SOURCE_DIR@" DOWNLOAD_COMMAND ""
          CONFIGURE_COMMAND "" BUILD_COMMAND "" INSTALL_COMMAND \${CMAKE_COMMAND} -E touch <SOURCE_DIR>/other.cmake)`,
      'CMakeLists.txt': lists(`configure_file(download.txt.in download/CMakeLists.txt @ONLY)
        execute_process(COMMAND \${CMAKE_COMMAND} -G "\${CMAKE_GENERATOR}" . WORKING_DIRECTORY \${PROJECT_BINARY_DIR}/download)
        execute_process(COMMAND \${CMAKE_COMMAND} --build . WORKING_DIRECTORY \${PROJECT_BINARY_DIR}/download)
        include(other.cmake)
        add_subdirectory(fetched)
        ${linking('benchmark')}`),
    },
  ],
  // These are the calls that CPM makes before CMake 3.30. Later it calls FetchContent_MakeAvailable.
  CPM: [
    10901,
    {
      'CMakeLists.txt': lists(`${DECLARE}
        FetchContent_Populate(timing)
        add_subdirectory(\${timing_SOURCE_DIR} \${timing_BINARY_DIR} EXCLUDE_FROM_ALL)
        set_target_properties(benchmark PROPERTIES CXX_STANDARD 11)
        ${linking('benchmark')}`),
    },
  ],
  'the bare name of the library': [0, { 'CMakeLists.txt': lists(linking('benchmark pthread')) }],
};
const ALSO_UNDER_WASM = ['an empty submodule', 'CPM'];

for (const [way, [version, files]] of Object.entries(WAYS)) {
  test(`a project that uses ${way} runs as it is`, async () => {
    const project = withEmptyFolder(scratch({ 'bench.cpp': BENCH, ...files }), 'extern/timing');
    const targets = ALSO_UNDER_WASM.includes(way) ? ['native', 'node'] : ['native'];
    const { cells } = await measure(project, targets.join());
    const expected = targets.map((target) => [`BM_way ${target}`, String(version)]);
    assert.deepEqual(cells, Object.fromEntries(expected));
  });
}

test('a second search for another package finds its further components', async () => {
  const project = scratch({
    'bench.cpp': BENCH,
    'FindParts.cmake': `set(Parts_FOUND TRUE)
      add_library(Parts::\${Parts_FIND_COMPONENTS} INTERFACE IMPORTED)`,
    'CMakeLists.txt': lists(`set(CMAKE_MODULE_PATH \${PROJECT_SOURCE_DIR})
      find_package(Parts COMPONENTS one)
      find_package(Parts COMPONENTS two)
      ${linking('benchmark Parts::one Parts::two')}`),
  });
  assert.deepEqual((await measure(project, 'native')).cells, { 'BM_way native': '0' });
});

test('a real copy from outside the project is emptied', async () => {
  const top = scratch({
    'shared/CMakeLists.txt': `project(benchmark VERSION 1.6.1)
      add_library(benchmark src/benchmark_register.cc)
      target_include_directories(benchmark PUBLIC include)
      add_library(benchmark::benchmark ALIAS benchmark)`,
    'shared/src/benchmark_register.cc': '#error this is the real one',
    'shared/include/benchmark/benchmark.h': '#error this is the real one',
    'project/bench.cpp': BENCH,
    'project/CMakeLists.txt': lists(`add_subdirectory(../shared shared)
      ${linking('benchmark::benchmark')}`),
  });
  const { cells } = await measure(path.join(top, 'project'), 'native');
  assert.deepEqual(cells, { 'BM_way native': '10601' });
});

test('find_package(benchmark) finds an installed twintick when asked to, and only then', async () => {
  const log = () => {};
  const toolchain = await toolchainFor('native', log);
  const prefix = await installedPackage(toolchain, true, log);
  const cwd = scratch({
    'bench.cpp': BENCH,
    'CMakeLists.txt': lists(`find_package(benchmark QUIET)
      if(benchmark_FOUND)
        ${linking('benchmark::benchmark_main')}
      endif()`),
  });
  const cmake = (...args) => execFileSync(toolchain.cmake, args, { cwd, env: toolchain.env });
  cmake('-B', 'asked', `-Dbenchmark_DIR=${prefix}/lib/cmake/twintick`);
  cmake('--build', 'asked');
  const [row] = quickRows(path.join(cwd, 'asked'), 'way');
  assert.deepEqual([row.benchmark, row.suite, row.status], ['BM_way', 'way', 'ok']);

  cmake('-B', 'unasked', `-DCMAKE_PREFIX_PATH=${prefix}`);
  const cache = fs.readFileSync(path.join(cwd, 'unasked/CMakeCache.txt'), 'utf8');
  assert.doesNotMatch(/^benchmark_DIR.*/m.exec(cache)[0], /twintick/);
});
