#include <sched.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "model/concat.h"
#include "workloads/yield/kinds.h"
#include "workloads/yield/scheduler/os_thread.h"
#include "workloads/yield/user_threads.h"

namespace twintick::workloads::yield {
namespace {

/// Lets waiters go once it has been counted down. Unlike `std::latch` it never spins or yields.
class Gate {
 public:
  explicit Gate(std::size_t count) : count_(count) {}

  void count_down() {
    std::unique_lock lock(mutex_);
    if (--count_ == 0) {
      lock.unlock();
      opened_.notify_all();
    }
  }

  void wait() {
    std::unique_lock lock(mutex_);
    opened_.wait(lock, [this] { return count_ == 0; });
  }

 private:
  std::size_t count_;
  std::mutex mutex_;
  std::condition_variable opened_;
};

std::vector<int> allowed_cores() {
  std::vector<int> cores;
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) == 0) {
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &set)) {
        cores.push_back(core);
      }
    }
  }
  return cores;
}

bool bind_to(int core) {
  cpu_set_t set;
  CPU_ZERO(&set);
  CPU_SET(core, &set);
  return sched_setaffinity(0, sizeof set, &set) == 0;
}

/// The threads' side of a run. They wait at a gate at both ends, so that neither their creation
/// nor their exit is timed.
struct Crew {
  explicit Crew(std::size_t threads) : parked(threads), finished(threads) {}

  void work(int core, const Tally& tally, Tally::Counter& counter) {
    if (!bind_to(core)) {
      unbound = true;
    }
    parked.count_down();
    unparked.wait();
    for (bool more = !cancelled; more; more = tally.count(counter)) {
      sched_yield();
    }
    finished.count_down();
    dismissed.wait();
  }

  Gate parked;
  Gate unparked{1};
  Gate finished;
  Gate dismissed{1};
  std::atomic<bool> unbound{false};
  bool cancelled = false;
};

void time_crew(State& state, Tally& tally, Crew& crew) {
  state.start();
  tally.begin();
  crew.unparked.count_down();
  if (const auto deadline = tally.deadline()) {
    std::this_thread::sleep_until(*deadline);
    tally.poll_deadline();
  }
  crew.finished.wait();
  state.stop();
}

}  // namespace

const char* const why_no_os_threads = "";

// A processor is a core here: the threads are bound to that many, and the kernel schedules them.
Outcome run_os_threads(State& state, const Load& load) {
  const std::vector<int> cores = allowed_cores();
  if (cores.size() < load.processors) {
    state.skip(model::concat("OS threads on ", load.processors,
                             " processors need as many cores, and this process may use ",
                             cores.size(), "; use fewer"));
    return std::nullopt;
  }
  Tally tally(load);
  if (!tally) {
    return refuse_for_memory(state, load, "OS threads");
  }
  Crew crew(load.threads);
  scheduler::OsThreadGroup threads;
  const std::error_code error = threads.start(load.threads, [&](std::size_t index) {
    crew.work(cores[load.first_processor(index)], tally, tally.counter(index));
  });
  if (!error) {
    crew.parked.wait();
  }
  crew.cancelled = error || crew.unbound;
  if (error) {
    state.skip(model::concat(load.threads, " OS threads cannot be started (", error.message(),
                             "); use fewer, or raise the limits on processes and memory"));
  } else if (crew.unbound) {
    state.skip("the system refused to bind threads to cores; allow sched_setaffinity");
  }
  if (crew.cancelled) {
    crew.unparked.count_down();
  } else {
    time_crew(state, tally, crew);
  }
  crew.dismissed.count_down();
  threads.join();
  return crew.cancelled ? std::nullopt : tally.verify(state);
}

}  // namespace twintick::workloads::yield
