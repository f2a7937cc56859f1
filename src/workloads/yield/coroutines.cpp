#include "workloads/ballast.h"
#include "workloads/yield/kinds.h"
#include "workloads/yield/scheduler/coroutine.h"
#include "workloads/yield/user_threads.h"

namespace twintick::workloads::yield {
namespace {

scheduler::Coroutine yield_and_count(const Tally& tally, Tally::Counter& counter) {
  do {
    // With one small body in the whole program, V8 would inline it into the scheduler's loop.
    ballast(&counter);
    co_await scheduler::Yield{};
  } while (tally.count(counter));
}

}  // namespace

Outcome run_coroutines(State& state, const Load& load) {
  Tally tally(load);
  auto coroutines = try_make_array<scheduler::Coroutine>(load.threads);
  bool created = tally && coroutines;
  for (std::size_t index = 0; created && index < load.threads; ++index) {
    coroutines[index] = yield_and_count(tally, tally.counter(index));
    created = static_cast<bool>(coroutines[index]);
  }
  if (!created) {
    // The message needs memory too.
    coroutines.reset();
    return refuse_for_memory(state, load, "coroutines");
  }
  return schedule(state, load, tally, [&](std::size_t index) -> scheduler::Thread& {
    return coroutines[index].thread();
  });
}

}  // namespace twintick::workloads::yield
