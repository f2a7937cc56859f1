#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "scripted_threads.h"

// Each scenario ends only if the scheduler does its part: a lost thread or wake-up is a hang. Data
// that is not atomic is guarded by the scheduler alone, which is what ThreadSanitizer checks.

namespace twintick::test {

/// Threads a, b and c take 3, 1 and 4 turns. Returns who ran, in order.
inline std::string order_of_turns(MakeThread make) {
  Stage stage(make, 1);
  std::string order;
  for (const auto& plan : {std::pair{'a', 3}, {'b', 1}, {'c', 4}}) {
    stage.add([&order, name = plan.first, left = plan.second]() mutable {
      order += name;
      return --left > 0 ? Then::Yield : Then::Finish;
    });
  }
  stage.run_all();
  return order;
}

/// No thread ends before all have had `turns`, so one that is passed over keeps the rest going.
/// Returns each thread's turns.
inline std::vector<std::uint64_t> yield_until_all_had(MakeThread make, std::size_t processors,
                                                      std::size_t threads, std::uint64_t turns) {
  Stage stage(make, processors);
  std::vector<std::uint64_t> taken(threads);
  std::atomic<std::size_t> satisfied{0};
  for (std::uint64_t& count : taken) {
    stage.add([&] {
      if (++count == turns) {
        ++satisfied;
      }
      return satisfied < threads ? Then::Yield : Then::Finish;
    });
  }
  stage.run_all();
  return taken;
}

/// A token goes round a ring of parked threads. Returns how often it was passed in the right order.
inline std::size_t pass_token(MakeThread make, std::size_t processors, std::size_t threads,
                              std::size_t laps) {
  Stage stage(make, processors);
  std::size_t passes = 0;
  for (std::size_t index = 0; index < threads; ++index) {
    stage.add([&, index, lap = std::size_t{0}]() mutable {
      passes += passes == lap * threads + index ? 1 : 0;
      stage.unpark((index + 1) % threads);
      return ++lap < laps ? Then::Park : Then::Finish;
    });
  }
  stage.unpark(0);
  stage->run();
  return passes;
}

struct Turmoil {
  /// Times that a thread was entered while it was running.
  std::uint64_t overlaps = 0;
  std::uint64_t turns = 0;
  std::uint64_t yields_asked = 0;
  std::uint64_t yields_made = 0;
};

/// Threads yield, park and unpark each other at random, while one more keeps unparking them all.
inline Turmoil stir(MakeThread make, std::size_t processors, std::size_t threads,
                    std::uint64_t turns_each) {
  Stage stage(make, processors);
  std::vector<std::atomic<bool>> running(threads);
  std::vector<Turmoil> seen(threads + 1);
  std::atomic<std::size_t> finished{0};
  for (std::size_t index = 0; index < threads; ++index) {
    stage.add([&, index, random = std::minstd_rand(index + 1)]() mutable {
      Turmoil& own = seen[index];
      // Relaxed, so that the check itself orders nothing.
      own.overlaps += running[index].exchange(true, std::memory_order_relaxed) ? 1 : 0;
      if (random() % 4 == 0) {
        stage.unpark(random() % threads);
      }
      const Then next = random() % 8 == 0 ? Then::Park : Then::Yield;
      const bool last = ++own.turns == turns_each;
      own.yields_asked += !last && next == Then::Yield ? 1 : 0;
      finished.fetch_add(last ? 1 : 0, std::memory_order_relaxed);
      running[index].store(false, std::memory_order_relaxed);
      return last ? Then::Finish : next;
    });
  }
  stage.add([&] {
    if (finished.load(std::memory_order_relaxed) == threads) {
      return Then::Finish;
    }
    stage.unpark(seen.back().yields_asked++ % threads);
    return Then::Yield;
  });
  stage.run_all();

  Turmoil total{.yields_made = stage->stop().yields};
  for (const Turmoil& own : seen) {
    total.overlaps += own.overlaps;
    total.turns += own.turns;
    total.yields_asked += own.yields_asked;
  }
  return total;
}

}  // namespace twintick::test
