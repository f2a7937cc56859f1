#pragma once

// All that a benchmark's author includes. These headers need C++17.

#include "twintick/barriers.h"
#include "twintick/benchmark.h"
#include "twintick/state.h"

namespace twintick {

/// Runs the suite from a `main` of your own and returns its exit status. Most suites need no
/// `main`. Under wasm this call blocks, so benchmarks that wait on the event loop are skipped.
int run(int argc, char** argv);

}  // namespace twintick
