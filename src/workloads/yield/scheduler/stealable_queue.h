#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <mutex>
#include <utility>

#include "workloads/yield/scheduler/atomic_stores.h"
#include "workloads/yield/scheduler/ready_queue.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

/// A processor's ready threads, which others can take without its help.
///
/// The queue is open while its front thread runs, and closed while the owner changes it. The owner
/// publishes the queue's back, or null to close it, and then checks whether it was called. A thief
/// calls, and then reads the back. With a fence between the two steps on each side, at least one
/// sees the other (Dekker): an owner that finds no call has not been robbed.
///
/// The owner's fence would be a large part of a yield. So where the system allows, the owner goes
/// without, and the thief makes up for it with `fence_other_threads`.
class StealableQueue {
 public:
  /// Names a call, to ask for its answer.
  using Call = std::uint32_t;

  /// The load of an owner that was robbed of all it could be, until it answers.
  static constexpr std::size_t stuck = std::numeric_limits<std::size_t>::max() / 2;

  // For the owner.

  /// Only while the queue is closed. Its size may also be read while it is open.
  [[nodiscard]] [[gnu::always_inline]] ReadyQueue& threads() { return threads_; }

  /// Before the front thread runs, which it may do in any case. False if there is a call.
  [[gnu::always_inline]] bool open() { return publish(threads_.back()); }

  /// Sends the front thread of an open queue to the back, and makes `front` the new one. False if
  /// there is a call: then nothing may run before the queue has been closed.
  [[nodiscard]] [[gnu::always_inline]] bool rotate(Thread*& front) {
    Thread* const back = std::exchange(front, &threads_.rotate(*front));
    return publish(back);
  }

  /// Afterwards `threads` holds only what was not stolen. False if there is a call.
  [[gnu::always_inline]] bool close() {
    if (publish(nullptr)) [[likely]] {
      return true;
    }
    catch_up();
    return false;
  }

  /// For a closed queue: answers the calls so far, and takes in what it has received. From then on
  /// the owner makes its own fences, or not. Returns whether it was robbed since the last answer.
  bool answer(bool fenced);

  /// For a closed queue: tells the others that `threads` has grown or shrunk.
  void update_load();

  // For any OS thread.

  /// The threads that were running or ready at the last answer, and those received since.
  [[nodiscard]] std::size_t load() const { return load_.load(); }

  /// Asks the owner to answer at its next switch.
  Call call() { return calls_.fetch_or(unanswered) | unanswered; }
  [[nodiscard]] bool has_answered(Call call) const {
    return calls_.load() / one_answer != call / one_answer;
  }

  /// Takes all of `arriving`, and calls.
  void receive(ReadyQueue& arriving);

  /// Moves every thread but the running one to `loot`. A closed queue gives up only what it has
  /// received, and its owner will find a call when it next opens it.
  void steal_into(ReadyQueue& loot);

 private:
  // The parts of `calls_`. They share a word so that a yield reads only one.
  static constexpr Call unanswered = 1;
  static constexpr Call owner_fences = 2;
  static constexpr Call one_answer = 4;

  [[gnu::always_inline]] bool publish(Thread* back) {
    if constexpr (!every_store_is_fenced) {
      open_back_.store(back, std::memory_order_release);
      std::atomic_signal_fence(std::memory_order_seq_cst);
      if (calls_.load(std::memory_order_relaxed) % one_answer == 0) [[likely]] {
        return true;
      }
    }
    open_back_.exchange(back);
    return (calls_.load() & unanswered) == 0;
  }

  void catch_up() noexcept;

  // Only the owner writes these.
  ReadyQueue threads_;
  std::atomic<Thread*> open_back_{nullptr};
  bool robbed_ = false;

  /// Anyone may set `unanswered`. Only `answer` changes the rest.
  alignas(no_false_sharing) std::atomic<Call> calls_{owner_fences};
  std::atomic<std::size_t> load_{0};
  std::mutex mutex_;
  ReadyQueue inbox_;
  /// After a theft, until the owner has noticed it: the one thread that it still has.
  Thread* spared_ = nullptr;
};

}  // namespace twintick::workloads::yield::scheduler
