// Rings of threads, each with one token. A thread waits until it is woken, wakes the next and
// counts.

#include <algorithm>
#include <array>

#include "workloads/ballast.h"
#include "workloads/yield/kinds.h"
#include "workloads/yield/user_threads.h"

namespace twintick::workloads::yield {
namespace {

constexpr std::size_t ring_size = 5;

struct alignas(scheduler::no_false_sharing) Ring {
  std::array<scheduler::Thread*, ring_size> threads{};
  /// Nothing but park and unpark guards these.
  std::size_t holder = 0;
  bool ran_without_token = false;
};

scheduler::Coroutine pass_token(scheduler::Scheduler& scheduler, Ring& ring, std::size_t place,
                                const Tally& tally, Tally::Counter& counter) {
  const std::size_t next = (place + 1) % ring_size;
  for (;;) {
    ballast(&counter);
    if (ring.holder != place) [[unlikely]] {
      ring.ran_without_token = true;
    }
    ring.holder = next;
    scheduler.unpark(*ring.threads[next]);
    if (!tally.count(counter)) {
      co_return;
    }
    co_await scheduler::Park{};
  }
}

}  // namespace

// The load's threads are a multiple of the ring's size.
Outcome run_cycle(State& state, const Load& load) {
  Tally tally(load);
  const std::size_t ring_count = load.threads / ring_size;
  const auto rings = try_make_array<Ring>(ring_count);
  UserThreads threads(state, load, tally);
  const auto make = [&](std::size_t index) {
    return pass_token(threads.scheduler(), rings[index / ring_size], index % ring_size, tally,
                      tally.counter(index));
  };
  if (!threads.make_coroutines(make, rings != nullptr)) {
    return std::nullopt;
  }
  const UserThreads::ThreadAt thread_at = threads.coroutines();
  for (std::size_t index = 0; index < load.threads; ++index) {
    rings[index / ring_size].threads[index % ring_size] = &thread_at(index);
  }

  const Outcome outcome = threads.time(thread_at, ring_size);
  // A thread starts out parked, and ends in place of its last park.
  if (!outcome ||
      !threads.agree("parks", outcome->total - load.threads, threads.switches().parks)) {
    return std::nullopt;
  }
  if (std::any_of(rings.get(), rings.get() + ring_count,
                  [](const Ring& ring) { return ring.ran_without_token; })) {
    state.fail("a thread ran while another of its ring held the token");
    return std::nullopt;
  }
  return outcome;
}

}  // namespace twintick::workloads::yield
