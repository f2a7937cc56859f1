#include "workloads/yield/scheduler/stack_pool.h"

#include <algorithm>

namespace twintick::workloads::yield::scheduler {
namespace {

constexpr std::size_t line_bytes = 64;
constexpr std::byte mark{0xA5};

/// An odd number of cache lines, the first of them the mark. Stacks that lie a power of two apart
/// have all their tops in the same few sets of the cache, and evict each other at every switch.
std::size_t stride_for(std::size_t stack_bytes) {
  const std::size_t lines = (stack_bytes + line_bytes - 1) / line_bytes + 1;
  return (lines | 1U) * line_bytes;
}

}  // namespace

StackPool::StackPool(std::size_t count, std::size_t stack_bytes)
    : count_(count), stride_(stride_for(stack_bytes)) {
  std::size_t bytes = 0;
  if (!__builtin_mul_overflow(count_, stride_, &bytes)) {
    memory_.reset(static_cast<std::byte*>(std::aligned_alloc(line_bytes, bytes)));
  }
  // A mark lies next to the top of the stack before it, so it seldom costs a page of its own.
  for (std::size_t index = 0; memory_ && index < count_; ++index) {
    std::fill_n(memory_.get() + index * stride_, line_bytes, mark);
  }
}

std::span<std::byte> StackPool::stack(std::size_t index) const {
  return {memory_.get() + index * stride_ + line_bytes, stride_ - line_bytes};
}

bool StackPool::overflowed() const {
  for (std::size_t index = 0; index < count_; ++index) {
    const std::byte* first = memory_.get() + index * stride_;
    if (std::any_of(first, first + line_bytes, [](std::byte each) { return each != mark; })) {
      return true;
    }
  }
  return false;
}

}  // namespace twintick::workloads::yield::scheduler
