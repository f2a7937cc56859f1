// How a processor gets threads from the others, sheds them, and sleeps.
//
// No thread waits behind a running one while a processor sleeps and none searches. For that,
// whoever adds to a queue then looks for sleepers, and whoever has joined the sleepers then
// searches once more. A processor that finds threads passes the search on.

#include <algorithm>
#include <utility>

#include "workloads/yield/scheduler/processor.h"
#include "workloads/yield/scheduler/scheduler.h"

namespace twintick::workloads::yield::scheduler {
namespace {

/// About a microsecond, several times what an answer takes. Browsers have no clock that fine.
constexpr int polls_per_wait = 2'500;
/// Together less than a sleep costs.
constexpr int searches_before_sleep = 8;
/// After a theft, thief and victim tick this soon, and then at twice the interval each time.
constexpr std::uint32_t switches_per_alert_tick = 16;
/// A call moves cache lines between cores, which at every tick would show in the time of a yield.
constexpr std::uint64_t calm_ticks_per_call = 8;

template <typename Condition>
bool comes_soon(Condition condition) {
  for (int poll = 0; poll < polls_per_wait; ++poll) {
    if (condition()) {
      return true;
    }
  }
  return false;
}

bool may_have_surplus(std::size_t load) {
  return load != 0 && load != StealableQueue::stuck;
}

}  // namespace

void Processor::receive(ReadyQueue& threads) {
  queue_.receive(threads);
  if (scheduler_.sleepers_.load() > 0 && !wake()) {
    scheduler_.ensure_searcher();
  }
}

void Processor::advertise_surplus() {
  if (queue_.threads().size() > 1) {
    scheduler_.ensure_searcher();
  }
}

void Processor::answer() {
  if (queue_.answer(scheduler_.always_fenced_ || tick_interval_ < switches_per_tick)) {
    be_alert();
    tick_after(0);
  }
}

void Processor::be_alert() {
  tick_interval_ = switches_per_alert_tick;
  tick_after(tick_interval_);
}

void Processor::tick_after(std::uint32_t switches) {
  switches_granted_ = switches_granted_ - switches_left_ + switches;
  switches_left_ = switches;
}

void Processor::tick() {
  tick_interval_ = std::min(2 * tick_interval_, switches_per_tick);
  tick_after(tick_interval_);
  scheduler_.tick();

  const auto& all = scheduler_.processors_;
  const bool calm = tick_interval_ == switches_per_tick;
  if (all.size() == 1 || (calm && ++calm_ticks_ % calm_ticks_per_call != 0)) {
    return;
  }
  if (all[watched_].get() != this) {
    steal_unless_answered(*all[watched_], watched_call_);
  }
  do {
    watched_ = (watched_ + 1) % all.size();
  } while (all[watched_].get() == this);
  watched_call_ = all[watched_]->queue_.call();
}

// Levels with the least loaded processor, and goes on while others have nothing. The threads that
// have waited longest go, since they gain most.
void Processor::share_surplus() {
  ReadyQueue& threads = queue_.threads();
  for (bool first = true; threads.size() > 1; first = false) {
    Processor& poorest = scheduler_.least_loaded();
    const std::size_t its_load = poorest.load();
    if (&poorest == this || threads.size() < its_load + 2 || (its_load > 0 && !first)) {
      return;
    }
    ReadyQueue leaving;
    for (std::size_t left = (threads.size() - its_load) / 2; left > 0; --left) {
      leaving.push_back(threads.pop_front());
    }
    queue_.update_load();
    poorest.receive(leaving);
  }
}

void Processor::steal_unless_answered(Processor& other, StealableQueue::Call call) {
  if (!may_have_surplus(other.load()) ||
      comes_soon([&] { return other.queue_.has_answered(call); })) {
    return;
  }
  ReadyQueue loot;
  other.queue_.steal_into(loot);
  if (!loot.empty()) {
    queue_.threads().append(loot);
    queue_.update_load();
    be_alert();
  }
}

/// False if dismissed.
bool Processor::wait_for_threads() {
  ++scheduler_.searchers_;
  bool found = false;
  for (int searches = 1; !found && !dismissed_.load(); ++searches) {
    found = searches % searches_before_sleep == 0 ? sleep_unless_found() : search();
  }
  --scheduler_.searchers_;
  if (found) {
    scheduler_.ensure_searcher();
  }
  return found || !dismissed_.exchange(false);
}

/// True if this processor has threads.
bool Processor::search() {
  for (const auto& other : scheduler_.processors_) {
    if (load() > 0) {
      return true;
    }
    if (other.get() != this && may_have_surplus(other->load())) {
      steal_unless_answered(*other, other->queue_.call());
    }
  }
  // A gift follows the answer.
  comes_soon([this] { return load() > 0 || dismissed_.load(); });
  return load() > 0;
}

bool Processor::sleep_unless_found() {
  {
    const std::lock_guard lock(sleep_mutex_);
    asleep_ = true;
    ++scheduler_.sleepers_;
    --scheduler_.searchers_;
  }
  if (search() || dismissed_.load()) {
    wake();
  }
  std::unique_lock lock(sleep_mutex_);
  wake_up_.wait(lock, [this] { return !asleep_; });
  return load() > 0;
}

bool Processor::wake() {
  std::unique_lock lock(sleep_mutex_);
  if (!std::exchange(asleep_, false)) {
    return false;
  }
  ++scheduler_.searchers_;
  --scheduler_.sleepers_;
  lock.unlock();
  wake_up_.notify_one();
  return true;
}

void Processor::dismiss() {
  dismissed_.store(true);
  wake();
}

}  // namespace twintick::workloads::yield::scheduler
