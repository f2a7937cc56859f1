// A thread picks a semaphore at random, signals it, waits on it and counts.
//
// If nobody waited there, it would only take back its own signal and never sleep. So every other
// thread starts out waiting, one on each semaphore, and the first threads to end each release one.

#include <algorithm>
#include <atomic>

#include "workloads/ballast.h"
#include "workloads/yield/dice.h"
#include "workloads/yield/kinds.h"
#include "workloads/yield/user_threads.h"

namespace twintick::workloads::yield {
namespace {

struct alignas(scheduler::no_false_sharing) Spot {
  scheduler::Semaphore semaphore;
};

struct Churn {
  scheduler::Scheduler& scheduler;
  const Tally& tally;
  std::size_t spot_count;
  Array<Spot> spots = try_make_array<Spot>(spot_count);

  // Each thread adds to these as it ends.
  alignas(scheduler::no_false_sharing) std::atomic<std::size_t> ended{0};
  std::atomic<std::uint64_t> sleeps{0};
  std::atomic<std::uint64_t> sum_of_picks{0};

  /// Returns the semaphore that it picked. Locals here take no room in a coroutine's frame.
  scheduler::Semaphore& signal_any(Dice& dice, std::uint64_t& own_picks) {
    const std::size_t pick = dice.roll(spot_count);
    own_picks += pick;
    scheduler::Semaphore& semaphore = spots[pick].semaphore;
    semaphore.signal(scheduler);
    return semaphore;
  }
};

scheduler::Coroutine signal_and_wait(Churn& churn, Dice dice, Tally::Counter& counter) {
  std::uint64_t passes = 0;
  std::uint64_t sum_of_picks = 0;
  do {
    ballast(&counter);
    const bool slept = co_await scheduler::Wait{churn.signal_any(dice, sum_of_picks)};
    if (!slept) [[unlikely]] {
      ++passes;
    }
  } while (churn.tally.count(counter));

  churn.sleeps += counter.ops - passes;
  churn.sum_of_picks += sum_of_picks;
  if (const std::size_t rank = churn.ended++; rank < churn.spot_count) {
    churn.spots[rank].semaphore.signal(churn.scheduler);
  }
}

}  // namespace

// The load has at least two threads.
Outcome run_churn(State& state, const Load& load) {
  Tally tally(load);
  UserThreads threads(state, load, tally);
  Churn churn{threads.scheduler(), tally, load.threads / 2};
  const auto make = [&](std::size_t index) {
    return signal_and_wait(churn, Dice(index), tally.counter(index));
  };
  if (!threads.make_coroutines(make, churn.spots != nullptr)) {
    return std::nullopt;
  }
  const UserThreads::ThreadAt thread_at = threads.coroutines();
  for (std::size_t spot = 0; spot < churn.spot_count; ++spot) {
    churn.spots[spot].semaphore.start_waiting(thread_at(2 * spot + 1));
  }

  Outcome outcome = threads.time(thread_at, 2);
  if (!outcome || !threads.agree("parks", churn.sleeps, threads.switches().parks)) {
    return std::nullopt;
  }
  if (!std::all_of(churn.spots.get(), churn.spots.get() + churn.spot_count,
                   [](const Spot& spot) { return spot.semaphore.is_balanced(); })) {
    state.fail("a semaphore's signals and waits do not cancel out");
    return std::nullopt;
  }
  // Towards the end some waits pass at once. Their time is charged, but they are no iterations.
  outcome->iterations = churn.sleeps;
  outcome->digest = churn.sum_of_picks;
  return outcome;
}

}  // namespace twintick::workloads::yield
