#pragma once

// All that a benchmark's author includes. These headers need C++17.

#include <string>
#include <vector>

#include "twintick/barriers.h"
#include "twintick/benchmark.h"
#include "twintick/state.h"

namespace twintick {

/// Runs the suite from a `main` of your own and returns its exit status. Most suites need no
/// `main`. Under wasm this call blocks, so benchmarks that wait on the event loop are skipped.
int run(int argc, char** argv);

/// For a `main` with options of its own: moves the arguments that `run` knows out of `argv`, with
/// their values. Under wasm there are none.
std::vector<std::string> take_arguments(int& argc, char** argv);

}  // namespace twintick
