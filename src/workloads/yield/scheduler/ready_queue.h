#pragma once

#include <cstddef>

#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

/// First in, first out, for one owner. The threads form a ring and the running one stays at its
/// front, so going from the front to the back, which is what a yield does, moves one pointer.
class ReadyQueue {
 public:
  ReadyQueue() = default;
  /// Takes over a ring of `size` threads.
  ReadyQueue(Thread& back, std::size_t size) : back_(&back), size_(size) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Thread& front() const { return *back_->next_; }
  [[nodiscard]] Thread* back() const { return back_; }

  /// Sends `front` to the back and returns the new front.
  Thread& rotate(Thread& front) {
    back_ = &front;
    return *front.next_;
  }

  void push_back(Thread& thread) {
    if (empty()) [[unlikely]] {
      thread.next_ = &thread;
    } else {
      thread.next_ = back_->next_;
      back_->next_ = &thread;
    }
    back_ = &thread;
    ++size_;
  }

  /// Never writes the link of the thread that it returns.
  Thread& pop_front() {
    Thread& first = front();
    if (--size_ > 0) {
      back_->next_ = first.next_;
    }
    return first;
  }

  /// For a caller that has the front at hand, and whose queue nobody else reads.
  void remove(Thread& front) {
    back_->next_ = front.next_;
    --size_;
  }

  /// Moves all of `other` to the back, in order and in constant time.
  void append(ReadyQueue& other) {
    if (other.empty()) {
      return;
    }
    if (!empty()) {
      Thread& first = front();
      back_->next_ = &other.front();
      other.back_->next_ = &first;
    }
    back_ = other.back_;
    size_ += other.size_;
    other.size_ = 0;
  }

 private:
  Thread* back_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace twintick::workloads::yield::scheduler
