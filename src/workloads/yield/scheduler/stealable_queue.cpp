#include "workloads/yield/scheduler/stealable_queue.h"

#include <utility>

#include "workloads/yield/scheduler/remote_fence.h"

namespace twintick::workloads::yield::scheduler {

bool StealableQueue::answer(bool fenced) {
  const std::lock_guard lock(mutex_);
  if ((calls_.load() & unanswered) != 0) {
    ++calls_;
  }
  threads_.append(inbox_);
  load_.store(threads_.size());
  // One theft makes the next likely, and that should not need a remote fence.
  fenced_ = fenced || robbed_;
  return std::exchange(robbed_, false);
}

void StealableQueue::catch_up() {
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
  loot.append(inbox_);
  if (spared_ != nullptr) {
    return;
  }
  call();
  if (!fenced_) {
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
