#include <emscripten.h>

#include "benchmark/program.h"

// Without threads libc counts one processor, and every variant must list the same names.
// clang-format off
EM_JS(int, twintick_processors, (), {
  return ENVIRONMENT_IS_NODE ? require("os").cpus().length : navigator.hardwareConcurrency;
});
// clang-format on

const benchmark::CPUInfo& benchmark::CPUInfo::Get() {
  static const CPUInfo info{twintick_processors()};
  return info;
}
