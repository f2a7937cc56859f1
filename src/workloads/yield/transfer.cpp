// A leader starts an epoch and spins, never yielding, until every other thread has seen it. Then it
// names the next leader at random. The threads behind it run only if another processor takes them.

#include <atomic>

#include "workloads/ballast.h"
#include "workloads/yield/dice.h"
#include "workloads/yield/kinds.h"
#include "workloads/yield/user_threads.h"

namespace twintick::workloads::yield {
namespace {

struct alignas(scheduler::no_false_sharing) Follower {
  std::atomic<std::uint64_t> epoch{0};
};

struct Election {
  const Tally& tally;
  std::size_t threads;
  Array<Follower> followers = try_make_array<Follower>(threads);
  /// Each thread adds its own as it ends.
  std::atomic<std::uint64_t> yields{0};

  alignas(scheduler::no_false_sharing) std::atomic<std::uint64_t> epoch{0};
  std::atomic<std::size_t> leader{0};

  // Only for the leader.
  alignas(scheduler::no_false_sharing) Dice dice{0};
  std::uint64_t sum_of_leaders = 0;

  /// Returns the new epoch.
  std::uint64_t lead(std::size_t self) {
    const std::uint64_t next = epoch.load(std::memory_order_relaxed) + 1;
    followers[self].epoch.store(next, std::memory_order_release);
    epoch.store(next, std::memory_order_release);
    for (std::size_t other = 0; other < threads; ++other) {
      while (followers[other].epoch.load(std::memory_order_acquire) != next) {
      }
    }
    sum_of_leaders += self;
    leader.store(dice.roll(threads), std::memory_order_release);
    return next;
  }
};

/// Counts the epochs that it sees, and ends with the last. No later one may begin.
scheduler::Coroutine follow_or_lead(Election& election, std::size_t self, Tally::Counter& counter) {
  std::uint64_t seen = 0;
  std::uint64_t yields = 0;
  for (;; ++yields) {
    ballast(&counter);
    const std::uint64_t epoch = election.leader.load(std::memory_order_acquire) == self
                                    ? election.lead(self)
                                    : election.epoch.load(std::memory_order_acquire);
    if (epoch != seen) {
      seen = epoch;
      election.followers[self].epoch.store(epoch, std::memory_order_release);
      if (!election.tally.count(counter)) {
        break;
      }
    }
    co_await scheduler::Yield{};
  }
  election.yields += yields;
}

}  // namespace

// The load has at least two processors.
Outcome run_transfer(State& state, const Load& load) {
  Tally tally(load);
  Election election{tally, load.threads};
  UserThreads threads(state, load, tally);
  const auto make = [&](std::size_t index) {
    return follow_or_lead(election, index, tally.counter(index));
  };
  if (!threads.make_coroutines(make, election.followers != nullptr)) {
    return std::nullopt;
  }
  Outcome outcome = threads.time(threads.coroutines());
  if (!outcome || !threads.agree("yields", election.yields, threads.switches().yields)) {
    return std::nullopt;
  }
  if (election.epoch != load.ops_each) {
    state.fail("the leaders started more epochs than the threads counted");
    return std::nullopt;
  }
  outcome->iterations = election.epoch;
  outcome->digest = election.sum_of_leaders;
  return outcome;
}

}  // namespace twintick::workloads::yield
