#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "scripted_threads.h"

// Scenarios that need several OS threads. As in scenarios.h, a failure is mostly a hang.

namespace twintick::test {

/// All threads are ready on processor 0, and only there, when they begin to yield. They end once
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
  // Unparking prefers an idle processor. These keep the others busy until it is over.
  std::atomic<bool> unparked{false};
  for (std::size_t index = 0; index < processors; ++index) {
    stage.add([&] { return unparked ? Then::Finish : Then::Yield; });
    stage.unpark(threads + index);
  }
  for (std::size_t index = 0; index < threads; ++index) {
    stage.unpark(index);
  }
  unparked = true;
  stage->run();
  return residents.size();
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
