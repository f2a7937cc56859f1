#include "runner/platform/processors.h"

#include <emscripten.h>

#include "benchmark/detail/machine.h"
#include "runner/platform/wasm/wasm_machine.h"
#include "twintick/benchmark.h"

// Without threads libc counts one processor. But a suite may register a row per processor, and
// every variant must list the same names.

// clang-format off
EM_JS(int, twintick_processors, (), {
  return ENVIRONMENT_IS_NODE ? require("os").cpus().length : navigator.hardwareConcurrency;
});
// clang-format on

namespace twintick::platform {

// In a variant without threads, the linker sends sysconf and hardware_concurrency here. Code that
// asks while it is measured gets the truth about that variant, so that it starts no threads.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __wrap_emscripten_num_logical_cores() {
  return measuring ? 1 : twintick_processors();
}

int processor_count() {
  return twintick_processors();
}

}  // namespace twintick::platform

const benchmark::CPUInfo& benchmark::CPUInfo::Get() {
  twintick::note("under wasm, CPUInfo has num_cpus but no caches, frequency or load");
  static const CPUInfo info{twintick_processors()};
  return info;
}

const benchmark::SystemInfo& benchmark::SystemInfo::Get() {
  static const SystemInfo info{};
  return info;
}
