// boost_fiber PROCEDURE PROCESSORS THREADS COUNT: a procedure of the yield suite on Boost.Fiber,
// until each fiber has counted COUNT. Prints the elapsed nanoseconds and the sum of their counts.

#include <atomic>
#include <boost/fiber/all.hpp>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <latch>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "../../../src/workloads/yield/dice.h"

namespace {

namespace fibers = boost::fibers;
using twintick::workloads::yield::Dice;

struct alignas(128) Counter {
  std::uint64_t ops = 0;
};

/// Suspends the fibers that wait, not their OS threads, until it has been counted down.
class Gate {
 public:
  explicit Gate(std::size_t count) : count_(count) {}

  void count_down() {
    const std::lock_guard lock(mutex_);
    if (--count_ == 0) {
      opened_.notify_all();
    }
  }

  void wait() {
    std::unique_lock lock(mutex_);
    opened_.wait(lock, [this] { return count_ == 0; });
  }

 private:
  std::size_t count_;
  fibers::mutex mutex_;
  fibers::condition_variable opened_;
};

/// Boost.Fiber has none. This one is made as its mutex is, which is faster than to make it of a
/// mutex and a condition variable, or of a channel.
class alignas(128) Semaphore {
 public:
  void signal() {
    fibers::detail::spinlock_lock lock(lock_);
    if (first_ == nullptr) {
      ++passes_;
      return;
    }
    fibers::context* const waiter = first_->fiber;
    first_ = first_->next;
    lock.unlock();
    fibers::context::active()->schedule(waiter);
  }

  void wait() {
    fibers::detail::spinlock_lock lock(lock_);
    if (passes_ > 0) {
      --passes_;
      return;
    }
    Waiter self{fibers::context::active()};
    (first_ == nullptr ? first_ : last_->next) = &self;
    last_ = &self;
    self.fiber->suspend(lock);
  }

 private:
  struct Waiter {
    fibers::context* fiber;
    Waiter* next = nullptr;
  };

  fibers::detail::spinlock lock_;
  std::size_t passes_ = 0;
  Waiter* first_ = nullptr;
  Waiter* last_ = nullptr;
};

/// What the fibers do. Each blocks on something at once, and `start` opens when the clock does.
class Procedures {
 public:
  Procedures(std::size_t threads, std::uint64_t count)
      : count_(count), semaphores_(threads), followers_(threads) {}

  void yield(std::size_t /*self*/, Counter& own) {
    start.wait();
    do {
      boost::this_fiber::yield();
    } while (++own.ops < count_);
  }

  void cycle(std::size_t self, Counter& own) {
    constexpr std::size_t ring_size = 5;
    Semaphore& next = semaphores_[self - self % ring_size + (self + 1) % ring_size];
    if (self % ring_size == 0) {
      start.wait();
      semaphores_[self].signal();
    }
    do {
      semaphores_[self].wait();
      next.signal();
    } while (++own.ops < count_);
  }

  void churn(std::size_t self, Counter& own) {
    const std::size_t spots = semaphores_.size() / 2;
    if (self % 2 == 0) {
      start.wait();
    } else {
      semaphores_[self / 2].wait();
    }
    Dice dice(self);
    do {
      Semaphore& spot = semaphores_[dice.roll(spots)];
      spot.signal();
      spot.wait();
    } while (++own.ops < count_);
    if (const std::size_t rank = ended_++; rank < spots) {
      semaphores_[rank].signal();
    }
  }

  void transfer(std::size_t self, Counter& own) {
    start.wait();
    for (std::uint64_t seen = 0;; boost::this_fiber::yield()) {
      const std::uint64_t epoch = leader_.load() == self ? lead(self) : epoch_.load();
      if (epoch != seen) {
        seen = epoch;
        followers_[self].epoch.store(epoch, std::memory_order_release);
        if (++own.ops == count_) {
          return;
        }
      }
    }
  }

  /// Not a gate: on its mutex a fiber would park again, and on whichever processor.
  Semaphore start;

 private:
  struct alignas(128) Follower {
    std::atomic<std::uint64_t> epoch{0};
  };

  std::uint64_t lead(std::size_t self) {
    const std::uint64_t next = epoch_.load() + 1;
    followers_[self].epoch.store(next, std::memory_order_release);
    epoch_.store(next, std::memory_order_release);
    for (const Follower& follower : followers_) {
      while (follower.epoch.load() != next) {
      }
    }
    leader_.store(leaders_.roll(followers_.size()), std::memory_order_release);
    return next;
  }

  std::uint64_t count_;
  std::vector<Semaphore> semaphores_;
  std::vector<Follower> followers_;
  alignas(128) std::atomic<std::uint64_t> epoch_{0};
  std::atomic<std::size_t> leader_{0};
  alignas(128) Dice leaders_{0};
  std::atomic<std::size_t> ended_{0};
};

using Procedure = void (Procedures::*)(std::size_t, Counter&);

/// As in twintick's rows, the fibers exist and are parked before the clock starts.
std::chrono::nanoseconds time_fibers(Procedure procedure, std::vector<Counter>& counters,
                                     std::uint64_t count, const std::function<void()>& on_parked) {
  Procedures procedures(counters.size(), count);
  Gate created(counters.size());
  Gate finished(counters.size());
  std::vector<fibers::fiber> threads;
  threads.reserve(counters.size());
  for (std::size_t index = 0; index < counters.size(); ++index) {
    threads.emplace_back([&, index] {
      created.count_down();
      (procedures.*procedure)(index, counters[index]);
      finished.count_down();
    });
  }
  created.wait();
  on_parked();
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t index = 0; index < counters.size(); ++index) {
    procedures.start.signal();
  }
  finished.wait();
  const auto elapsed = std::chrono::steady_clock::now() - start;
  for (fibers::fiber& thread : threads) {
    thread.join();
  }
  return elapsed;
}

/// Round robin, the default, on one processor, and work stealing on several. But a processor steals
/// only when it has nothing to run, so `transfer` would never end, and gets the shared queue.
void choose_algorithm(Procedure procedure, std::uint32_t processors) {
  if (procedure == &Procedures::transfer) {
    fibers::use_scheduling_algorithm<fibers::algo::shared_work>();
  } else if (processors > 1) {
    fibers::use_scheduling_algorithm<fibers::algo::work_stealing>(processors);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, Procedure> known{{"yield", &Procedures::yield},
                                               {"cycle", &Procedures::cycle},
                                               {"churn", &Procedures::churn},
                                               {"transfer", &Procedures::transfer}};
  if (argc != 5 || !known.contains(argv[1])) {
    std::cerr << "usage: boost_fiber yield|cycle|churn|transfer PROCESSORS THREADS COUNT\n";
    return 2;
  }
  const Procedure procedure = known.at(argv[1]);
  const auto processors = static_cast<std::uint32_t>(std::stoul(argv[2]));
  std::vector<Counter> counters(std::stoul(argv[3]));

  Gate never(1);
  std::vector<std::thread> others;
  std::latch running(processors);
  const auto start_others = [&] {
    for (std::uint32_t index = 1; index < processors; ++index) {
      others.emplace_back([&] {
        choose_algorithm(procedure, processors);
        running.count_down();
        never.wait();
      });
    }
  };
  // With the shared queue, a fiber that was woken from another processor than its own waits until
  // no other is ready, which in `transfer` is never. So there they all park on this one.
  const bool shares_queue = procedure == &Procedures::transfer;
  if (!shares_queue) {
    start_others();
  }
  choose_algorithm(procedure, processors);
  const auto elapsed = time_fibers(procedure, counters, std::stoull(argv[4]), [&] {
    if (shares_queue) {
      start_others();
    }
    running.arrive_and_wait();
  });

  std::uint64_t total = 0;
  for (const Counter& counter : counters) {
    total += counter.ops;
  }
  std::cout << elapsed.count() << ' ' << total << std::endl;
  // A processor that ends frees its queue while the others may still steal from it.
  std::_Exit(0);
}
