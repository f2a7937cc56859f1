#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

namespace twintick::workloads::yield::scheduler {

/// Fibers' stacks in one block. A guard page would cost each stack two mappings, and Linux allows
/// a process about 65,000; so each stack has a mark below it that shows an overflow afterwards.
class StackPool {
 public:
  /// Each stack has at least `stack_bytes`. Empty if there is no memory for them.
  StackPool(std::size_t count, std::size_t stack_bytes);

  explicit operator bool() const { return memory_ != nullptr; }
  [[nodiscard]] std::span<std::byte> stack(std::size_t index) const;
  [[nodiscard]] bool overflowed() const;

 private:
  struct Free {
    void operator()(std::byte* memory) const { std::free(memory); }
  };

  std::size_t count_;
  std::size_t stride_;
  std::unique_ptr<std::byte, Free> memory_;
};

}  // namespace twintick::workloads::yield::scheduler
