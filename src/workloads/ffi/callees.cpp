#include "workloads/ffi/callees.h"

#include "workloads/ballast.h"

namespace twintick::workloads::ffi {
namespace {

std::uint32_t total = 0;

template <int Target>
std::uint32_t mixed_target(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  ballast(&mixed_target<Target>);
  return total += a + b + c;
}

class VirtualAccumulator final : public Accumulator {
 public:
  std::uint32_t accumulate(std::uint32_t a, std::uint32_t b, std::uint32_t c) override {
    ballast(this);
    return total += a + b + c;
  }
};

}  // namespace

[[gnu::noinline]] std::uint32_t accumulate(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  ballast(&accumulate);
  return total += a + b + c;
}

[[gnu::noinline]] std::uint32_t sum(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  ballast(&sum);
  return a + b + c;
}

std::array<Accumulate*, 8> mixed_targets() {
  return {mixed_target<0>, mixed_target<1>, mixed_target<2>, mixed_target<3>,
          mixed_target<4>, mixed_target<5>, mixed_target<6>, mixed_target<7>};
}

Accumulator& virtual_accumulator() {
  static VirtualAccumulator accumulator;
  return accumulator;
}

std::function<Accumulate> wrapped_accumulator() {
  return [](std::uint32_t a, std::uint32_t b, std::uint32_t c) __attribute__((always_inline)) {
    ballast(&total);
    return total += a + b + c;
  };
}

}  // namespace twintick::workloads::ffi
