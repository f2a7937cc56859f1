#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <mutex>
#include <numeric>
#include <set>
#include <thread>
#include <vector>

#include "scripted_threads.h"

// Scenarios that need several OS threads. As in scenarios.h, a failure is mostly a hang.

namespace twintick::test {

/// One thread unparks all the others, which queues them on its processor. They end once
/// every processor has `fair_share` of them. Returns the number of processors that ran any.
inline std::size_t spread_from_one_processor(MakeThread make, std::size_t processors,
                                             std::size_t threads, std::size_t fair_share) {
  Stage stage(make, processors);
  std::mutex mutex;
  std::map<std::thread::id, std::size_t> residents;
  bool level = false;
  for (std::size_t index = 0; index < threads; ++index) {
    stage.add([&, home = std::thread::id()]() mutable {
      const std::lock_guard lock(mutex);
      if (home != std::thread::id()) {
        --residents[home];
      }
      home = std::this_thread::get_id();
      ++residents[home];
      std::size_t served = 0;
      for (const auto& [processor, count] : residents) {
        served += count >= fair_share ? 1 : 0;
      }
      level = level || served == processors;
      return level ? Then::Finish : Then::Yield;
    });
  }
  stage.add([&] {
    for (std::size_t index = 0; index < threads; ++index) {
      stage.unpark(index);
    }
    return Then::Finish;
  });
  stage.unpark(threads);
  stage->run();
  return residents.size();
}

/// Waits as a user thread that never yields, but lets the other processors have its core.
template <typename Condition>
void hog_until(Condition condition) {
  while (!condition()) {
    std::this_thread::yield();
  }
}

/// The threads lead in turn. A leader hogs its processor until each of the others, which yield, has
/// had a turn since. Returns the turns as leader.
inline std::size_t lead_in_turn(MakeThread make, std::size_t processors, std::size_t threads,
                                std::size_t epochs) {
  Stage stage(make, processors);
  std::atomic<std::size_t> epoch{0};
  std::vector<std::atomic<std::size_t>> seen(threads);
  std::vector<std::size_t> led(threads);
  for (std::size_t index = 0; index < threads; ++index) {
    stage.add([&, index] {
      // Relaxed, so that the scenario itself orders nothing.
      const std::size_t now = epoch.load(std::memory_order_relaxed);
      seen[index].store(now + 1, std::memory_order_relaxed);
      if (now == epochs) {
        return Then::Finish;
      }
      if (now % threads == index) {
        for (const auto& other : seen) {
          hog_until([&] { return other.load(std::memory_order_relaxed) > now; });
        }
        ++led[index];
        epoch.store(now + 1, std::memory_order_relaxed);
      }
      // Where processors share a core, the leader's should not have to wait out a time slice.
      std::this_thread::yield();
      return Then::Yield;
    });
  }
  stage.run_all();
  return std::accumulate(led.begin(), led.end(), std::size_t{0});
}

/// One thread unparks the rest, which queues them behind it. Then each hogs its processor until all
/// run at once. With `asleep`, the other processors sleep first. Returns the processors that ran
/// one.
inline std::size_t gather_on_every_processor(MakeThread make, std::size_t processors, bool asleep) {
  Stage stage(make, processors);
  std::vector<std::thread::id> homes(processors);
  std::atomic<std::size_t> running{0};
  for (std::size_t index = 0; index < processors; ++index) {
    stage.add([&, index] {
      if (index == 0) {
        hog_until([&] { return !asleep || stage->sleeping_processors() == processors - 1; });
        for (std::size_t other = 1; other < processors; ++other) {
          stage.unpark(other);
        }
      }
      homes[index] = std::this_thread::get_id();
      ++running;
      hog_until([&] { return running == processors; });
      return Then::Finish;
    });
  }
  stage.unpark(0);
  stage->run();
  return std::set(homes.begin(), homes.end()).size();
}

/// A thread hogs its processor until every other pair has had a turn, after enough laps for all
/// processors to have given up their own fences. The threads of a pair only wake each other, so no
/// processor runs dry and none yields. Returns the hand-overs that came out of turn.
inline std::size_t rescue_by_parking_processors(MakeThread make, std::size_t processors,
                                                std::size_t pairs, std::size_t calm_laps) {
  Stage stage(make, processors);
  std::vector<std::size_t> passes(pairs);
  std::vector<std::atomic<std::size_t>> laps(pairs);
  std::atomic<bool> over{false};
  std::atomic<std::size_t> out_of_turn{0};
  for (std::size_t index = 0; index < 2 * pairs; ++index) {
    stage.add([&, index, pair = index / 2] {
      const bool last = over.load(std::memory_order_relaxed);
      out_of_turn += !last && passes[pair] % 2 != index % 2 ? 1 : 0;
      ++passes[pair];
      if (laps[pair].fetch_add(1, std::memory_order_relaxed) == calm_laps && pair == 0) {
        for (std::size_t other = 1; other < pairs; ++other) {
          const std::size_t before = laps[other].load(std::memory_order_relaxed);
          hog_until([&] { return laps[other].load(std::memory_order_relaxed) > before; });
        }
        over.store(true, std::memory_order_relaxed);
      }
      stage.unpark(index ^ 1U);
      return last ? Then::Finish : Then::Park;
    });
  }
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    stage.unpark(2 * pair);
  }
  stage->run();
  return out_of_turn;
}

/// Threads take turns with a token that a semaphore hands on. Returns the turns, which only the
/// semaphore guards.
inline std::size_t share_by_semaphore(std::size_t processors, std::size_t threads,
                                      std::size_t turns_each) {
  std::vector<scheduler::Coroutine> coroutines;
  coroutines.reserve(threads);
  Stage stage(make_coroutine, processors);
  scheduler::Semaphore token;
  std::size_t turns = 0;
  const auto take_turns = [&]() -> scheduler::Coroutine {
    for (std::size_t turn = 0; turn < turns_each; ++turn) {
      [[maybe_unused]] const bool parked = co_await scheduler::Wait{token};
      const std::size_t before = turns;
      co_await scheduler::Yield{};
      turns = before + 1;
      token.signal(*stage);
    }
  };
  for (std::size_t index = 0; index < threads; ++index) {
    stage->adopt(coroutines.emplace_back(take_turns()).thread(), index % processors);
    stage->unpark(coroutines.back().thread());
  }
  token.signal(*stage);
  stage->run();
  return turns;
}

/// An OS thread outside the scheduler sends a number and unparks; a user thread parks until it has
/// it. The unparks fall before, during and after the parks. Returns the last number received.
inline int relay_from_outside(MakeThread make, std::size_t processors, int messages) {
  Stage stage(make, processors);
  std::atomic<int> sent{0};
  std::atomic<int> received{0};
  stage.add([&] {
    received = sent.load(std::memory_order_relaxed);
    return received < messages ? Then::Park : Then::Finish;
  });
  std::thread sender([&] {
    for (int message = 1; message <= messages; ++message) {
      // Every so often the processors get the time to fall asleep first.
      while (message % 64 == 0 && stage->sleeping_processors() < processors) {
        std::this_thread::yield();
      }
      sent.store(message, std::memory_order_relaxed);
      stage.unpark(0);
      while (received < message) {
        std::this_thread::yield();
      }
    }
  });
  stage->run();
  sender.join();
  return received;
}

}  // namespace twintick::test
