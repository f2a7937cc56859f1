#include "workloads/yield/scheduler/stealable_queue.h"

#include <utility>

#include "workloads/yield/scheduler/remote_fence.h"

namespace twintick::workloads::yield::scheduler {

bool StealableQueue::answer(bool fenced) {
  const std::lock_guard lock(mutex_);
  // One theft makes the next likely, and that should not need a remote fence.
  const Call mode = fenced || robbed_ ? owner_fences : 0;
  // A call that this overwrites is answered by it.
  if (const Call calls = calls_.load(); calls % one_answer != mode) {
    calls_.store(calls - calls % one_answer + one_answer + mode);
  }
  threads_.append(inbox_);
  load_.store(threads_.size());
  return std::exchange(robbed_, false);
}

[[gnu::noinline]] void StealableQueue::catch_up() noexcept {
  const std::lock_guard lock(mutex_);
  if (spared_ != nullptr) {
    threads_ = {};
    threads_.push_back(*std::exchange(spared_, nullptr));
    load_.store(1 + inbox_.size());
    robbed_ = true;
  }
}

void StealableQueue::update_load() {
  const std::lock_guard lock(mutex_);
  load_.store(threads_.size() + inbox_.size());
}

void StealableQueue::receive(ReadyQueue& arriving) {
  const std::lock_guard lock(mutex_);
  load_ += arriving.size();
  inbox_.append(arriving);
  call();
}

void StealableQueue::steal_into(ReadyQueue& loot) {
  const std::lock_guard lock(mutex_);
  load_ -= inbox_.size();
  if (!inbox_.empty() && load_.load() == 0) {
    // Its owner is slow to wake or has lost its core. It would be given the same threads again.
    load_.store(stuck);
  }
  loot.append(inbox_);
  if (spared_ != nullptr) {
    return;
  }
  if ((call() & owner_fences) == 0) {
    fence_other_threads();
  }
  if (Thread* back = open_back_.load()) {
    // The owner may yet read the link of the running thread, and this writes only those of others.
    ReadyQueue ready(*back, threads_.size());
    spared_ = &ready.pop_front();
    loot.append(ready);
    load_.store(stuck);
  }
}

}  // namespace twintick::workloads::yield::scheduler
