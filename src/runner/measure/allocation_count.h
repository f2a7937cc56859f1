#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace twintick::measure {

/// What all threads ask of the allocator. A platform leads each allocating function through `pass`.
class AllocationCount {
 public:
  /// `allocate` counts once, whichever other allocating functions it calls.
  template <typename Allocate>
  static auto pass(std::size_t size, Allocate allocate) {
    if (!running) [[likely]] {
      return allocate();
    }
    const Request request(size);
    return allocate();
  }

  /// Whether a call of this function is counted. It leaves the counts at zero.
  static bool sees(void* (*allocate)(std::size_t), void (*release)(void*)) {
    // Through a pointer, or the compiler would drop the call, or move it out of the count.
    void* (*volatile const hidden)(std::size_t) = allocate;
    running = true;
    release(hidden(1));
    running = false;
    bytes = 0;
    return requests.exchange(0) > 0;
  }

  static inline constinit std::atomic<bool> running = false;
  static inline constinit std::atomic<std::uint64_t> requests = 0;
  static inline constinit std::atomic<std::uint64_t> bytes = 0;

 private:
  struct Request {
    [[gnu::noinline]] explicit Request(std::size_t size) {
      if (depth++ == 0) {
        requests.fetch_add(1, std::memory_order_relaxed);
        bytes.fetch_add(size, std::memory_order_relaxed);
      }
    }
    Request(const Request&) = delete;
    Request& operator=(const Request&) = delete;
    ~Request() { --depth; }
  };

  static inline constinit thread_local int depth = 0;
};

}  // namespace twintick::measure
