#pragma once

#include <cstddef>
#include <functional>

#include "workloads/yield/kinds.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield {

/// Times coroutines or fibers, which count in `tally`, on a new scheduler.
Outcome schedule(State& state, const Load& load, Tally& tally,
                 const std::function<scheduler::Thread&(std::size_t)>& thread_at);

/// Skips the benchmark. `plural` is what the threads are.
Outcome refuse_for_memory(State& state, const Load& load, const char* plural);

}  // namespace twintick::workloads::yield
