#include <cpuid.h>

#include <cstdint>
#include <limits>

#include "runner/platform/native/clocks.h"

namespace twintick::platform {
namespace {

using measure::Ticks;

/// Both ends are known to some 50 ns, so the rate is good to 1 part in 20,000.
constexpr double calibration_ns = 2e6;

/// The fences keep the timed work from moving across the read in either direction.
Ticks read_tsc() {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  asm volatile("lfence\n\trdtsc\n\tlfence" : "=a"(low), "=d"(high) : : "memory");
  return static_cast<Ticks>((std::uint64_t{high} << 32U) | low);
}

bool tsc_is_invariant() {
  unsigned int eax = 0;
  unsigned int ebx = 0;
  unsigned int ecx = 0;
  unsigned int edx = 0;
  return __get_cpuid(0x80000007U, &eax, &ebx, &ecx, &edx) != 0 && (edx & (1U << 8U)) != 0;
}

struct Coincidence {
  Ticks tsc = 0;
  Ticks reference = 0;
};

/// Of several tries, the one where the least could have come between the two clocks.
Coincidence read_both(measure::Clock& reference) {
  Coincidence best;
  Ticks narrowest = std::numeric_limits<Ticks>::max();
  for (int attempt = 0; attempt < 16; ++attempt) {
    const Ticks before = read_tsc();
    const Ticks now = reference.now();
    const Ticks width = read_tsc() - before;
    if (width < narrowest) {
      narrowest = width;
      best = {before + width / 2, now};
    }
  }
  return best;
}

class TscClock final : public measure::Clock {
 public:
  explicit TscClock(measure::Clock& reference) {
    const Coincidence first = read_both(reference);
    Coincidence last = first;
    while (reference.to_ns(last.reference - first.reference) < calibration_ns) {
      last = read_both(reference);
    }
    ns_per_tick_ = reference.to_ns(last.reference - first.reference) /
                   static_cast<double>(last.tsc - first.tsc);
  }

  Ticks now() override { return read_tsc(); }
  [[nodiscard]] double ns_per_tick() const override { return ns_per_tick_; }
  [[nodiscard]] std::string name() const override { return "rdtsc"; }

 private:
  double ns_per_tick_ = 0;
};

}  // namespace

std::unique_ptr<measure::Clock> make_tsc_clock(measure::Clock& reference) {
  return tsc_is_invariant() ? std::make_unique<TscClock>(reference) : nullptr;
}

}  // namespace twintick::platform
