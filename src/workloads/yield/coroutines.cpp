#include "workloads/ballast.h"
#include "workloads/yield/kinds.h"
#include "workloads/yield/scheduler/coroutine.h"
#include "workloads/yield/user_threads.h"

namespace twintick::workloads::yield {
namespace {

scheduler::Coroutine yield_and_count(const Tally& tally, Tally::Counter& counter) {
  do {
    co_await scheduler::Yield{};
    // With one small body in the whole program, V8 would inline it into the scheduler's loop.
    ballast(&counter);
  } while (tally.count(counter));
}

}  // namespace

Outcome run_coroutines(State& state, const Load& load) {
  Tally tally(load);
  UserThreads threads(state, load, tally);
  const auto make = [&](std::size_t index) { return yield_and_count(tally, tally.counter(index)); };
  return threads.make_coroutines(make) ? threads.time_yields(threads.coroutines()) : std::nullopt;
}

}  // namespace twintick::workloads::yield
