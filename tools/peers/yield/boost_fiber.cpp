// boost_fiber PROCESSORS THREADS YIELDS_EACH: the yield workload on Boost.Fiber, with its default
// round robin on one processor and its work stealing on several. Prints the elapsed nanoseconds and
// the yields that were counted.

#include <boost/fiber/all.hpp>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace {

namespace fibers = boost::fibers;

struct alignas(128) Counter {
  std::uint64_t yields = 0;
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

void yield_and_count(Counter& counter, std::uint64_t yields_each) {
  do {
    boost::this_fiber::yield();
  } while (++counter.yields < yields_each);
}

/// As in twintick's rows, the fibers exist and are parked before the clock starts.
std::chrono::nanoseconds time_fibers(std::vector<Counter>& counters, std::uint64_t yields_each) {
  Gate parked(counters.size());
  Gate unparked(1);
  Gate finished(counters.size());
  std::vector<fibers::fiber> threads;
  threads.reserve(counters.size());
  for (Counter& counter : counters) {
    threads.emplace_back([&] {
      parked.count_down();
      unparked.wait();
      yield_and_count(counter, yields_each);
      finished.count_down();
    });
  }
  parked.wait();
  const auto start = std::chrono::steady_clock::now();
  unparked.count_down();
  finished.wait();
  const auto elapsed = std::chrono::steady_clock::now() - start;
  for (fibers::fiber& thread : threads) {
    thread.join();
  }
  return elapsed;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: boost_fiber PROCESSORS THREADS YIELDS_EACH\n";
    return 2;
  }
  const auto processors = static_cast<std::uint32_t>(std::stoul(argv[1]));
  std::vector<Counter> counters(std::stoul(argv[2]));

  Gate never(1);
  std::vector<std::thread> others;
  for (std::uint32_t index = 1; index < processors; ++index) {
    others.emplace_back([&] {
      fibers::use_scheduling_algorithm<fibers::algo::work_stealing>(processors);
      never.wait();
    });
  }
  if (processors > 1) {
    fibers::use_scheduling_algorithm<fibers::algo::work_stealing>(processors);
  }
  const std::chrono::nanoseconds elapsed = time_fibers(counters, std::stoull(argv[3]));

  std::uint64_t total = 0;
  for (const Counter& counter : counters) {
    total += counter.yields;
  }
  std::cout << elapsed.count() << ' ' << total << std::endl;
  // A processor that ends frees its queue while the others may still steal from it.
  std::_Exit(0);
}
