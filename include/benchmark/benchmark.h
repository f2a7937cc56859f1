#pragma once

// Google Benchmark's interface, over twintick's API. See docs/google-benchmark.md.
// It is C++11, and nothing in it is laid out differently under the runner's own standard.

// Files written for Google Benchmark use these without including them.
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "benchmark/detail/attributes.h"
#include "benchmark/detail/barriers.h"
#include "benchmark/detail/builder.h"
#include "benchmark/detail/machine.h"
#include "benchmark/detail/macros.h"
#include "benchmark/detail/program.h"
#include "benchmark/detail/registration.h"
#include "benchmark/detail/reporter.h"
#include "benchmark/detail/state.h"
#include "benchmark/export.h"

#if __cplusplus >= 201703L
#include "twintick/benchmark.h"
#endif
