#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runner/measure/instrument.h"

namespace twintick::measure {

/// Counts what all threads ask of the allocator. A platform leads each allocating function through
/// `pass`, and does so before it makes a meter.
class AllocationMeter final : public Instrument {
 public:
  /// Tries `new` and `malloc`. Unless it sees both, it gives no counts, but `why_blind`.
  explicit AllocationMeter(const char* why_blind);

  /// `allocate` counts once, whichever other allocating functions it calls.
  template <typename Allocate>
  static auto pass(std::size_t bytes, Allocate allocate) {
    if (!running) [[likely]] {
      return allocate();
    }
    const Request request(bytes);
    return allocate();
  }

  [[nodiscard]] std::string id() const override { return "heap"; }
  void start() override { running = true; }
  void stop() override { running = false; }
  std::map<std::string, Reading> take_measurements() override;

 private:
  struct Request {
    [[gnu::noinline]] explicit Request(std::size_t bytes);
    Request(const Request&) = delete;
    Request& operator=(const Request&) = delete;
    ~Request() { --depth; }
  };

  static inline constinit std::atomic<bool> running = false;
  static inline constinit std::atomic<std::uint64_t> requests = 0;
  static inline constinit std::atomic<std::uint64_t> requested_bytes = 0;
  static inline constinit thread_local int depth = 0;

  const char* why_blind_;
};

}  // namespace twintick::measure
