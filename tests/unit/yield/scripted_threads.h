#pragma once

#include <cstddef>
#include <cstdlib>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "workloads/yield/scheduler/coroutine.h"
#include "workloads/yield/scheduler/scheduler.h"

// A test says what a thread does between two switches, so the same test serves every kind.

namespace twintick::test {

namespace scheduler = workloads::yield::scheduler;

enum class Then { Yield, Park, Finish };
using Script = std::function<Then()>;

class ScriptedThread {
 public:
  virtual ~ScriptedThread() = default;
  virtual scheduler::Thread& thread() = 0;
};

using MakeThread = std::unique_ptr<ScriptedThread> (*)(Script);

class ScriptedCoroutine final : public ScriptedThread {
 public:
  explicit ScriptedCoroutine(Script script) : coroutine_(follow(std::move(script))) {}
  scheduler::Thread& thread() override { return coroutine_.thread(); }

 private:
  static scheduler::Coroutine follow(Script script) {
    for (Then next = script(); next != Then::Finish; next = script()) {
      if (next == Then::Yield) {
        co_await scheduler::Yield{};
      } else {
        co_await scheduler::Park{};
      }
    }
  }

  scheduler::Coroutine coroutine_;
};

inline std::unique_ptr<ScriptedThread> make_coroutine(Script script) {
  return std::make_unique<ScriptedCoroutine>(std::move(script));
}

/// A started scheduler and its threads, which all begin on processor 0.
class Stage {
 public:
  Stage(MakeThread make, std::size_t processors, std::function<void()> on_tick = {})
      : make_(make), scheduler_(processors, std::move(on_tick)) {
    if (scheduler_.start()) {
      std::abort();
    }
  }

  void add(Script script) {
    threads_.push_back(make_(std::move(script)));
    scheduler_.adopt(threads_.back()->thread(), 0);
  }

  void unpark(std::size_t index) { scheduler_.unpark(threads_[index]->thread()); }

  void run_all() {
    for (std::size_t index = 0; index < threads_.size(); ++index) {
      unpark(index);
    }
    scheduler_.run();
  }

  scheduler::Scheduler* operator->() { return &scheduler_; }
  scheduler::Scheduler& operator*() { return scheduler_; }

 private:
  MakeThread make_;
  std::vector<std::unique_ptr<ScriptedThread>> threads_;
  scheduler::Scheduler scheduler_;
};

}  // namespace twintick::test
