#pragma once

// Google Benchmark's interface, over twintick's API. See docs/google-benchmark.md.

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

#include "benchmark/barriers.h"
#include "benchmark/builder.h"
#include "benchmark/macros.h"
#include "benchmark/program.h"
#include "benchmark/registration.h"
#include "benchmark/reporter.h"
#include "benchmark/state.h"
