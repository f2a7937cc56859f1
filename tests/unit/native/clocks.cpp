#include "runner/platform/native/clocks.h"

#include <doctest/doctest.h>

#include <chrono>
#include <thread>

#include "model/input_error.h"
#include "runner/platform/native/calibrated_clock.h"

namespace twintick::platform {
namespace {

/// Each read of either clock takes 10 ns.
measure::Ticks scripted_ns = 0;

struct ScriptedReference final : measure::Clock {
  measure::Ticks now() override { return scripted_ns += 10; }
  [[nodiscard]] double ns_per_tick() const override { return 1; }
  [[nodiscard]] std::string name() const override { return "scripted"; }
};

template <measure::Ticks Megahertz>
measure::Ticks read_scripted() {
  return (scripted_ns += 10) * Megahertz / 1000;
}

TEST_CASE("a register's rate is found, even if it ticks more rarely than it is read") {
  ScriptedReference reference;
  const CalibratedClock<read_scripted<3000>> fine("fine", reference);
  CHECK(3 * fine.ns_per_tick() == doctest::Approx(1).epsilon(1e-4));
  const CalibratedClock<read_scripted<24>> coarse("coarse", reference);
  CHECK(0.024 * coarse.ns_per_tick() == doctest::Approx(1).epsilon(1e-4));
}

TEST_CASE("the usual clock counts nanoseconds") {
  const auto clock = make_clock("auto");
  const auto reference = make_clock("clock_gettime");
  // However long any step is held up, the clock's span lies between the reference's two.
  const measure::Ticks outer_start = reference->now();
  const measure::Ticks start = clock->now();
  const measure::Ticks inner_start = reference->now();
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  const double inner_ns = reference->to_ns(reference->now() - inner_start);
  const double span_ns = clock->to_ns(clock->now() - start);
  const double outer_ns = reference->to_ns(reference->now() - outer_start);
  CHECK(span_ns > 0.9 * inner_ns);
  CHECK(span_ns < 1.1 * outer_ns);
}

TEST_CASE("a register is a clock only on the processor that has it") {
  const std::string usual = make_clock("auto")->name();
  for (const std::string choice : {"rdtsc", "cntvct_el0"}) {
    CAPTURE(choice);
    if (choice == usual) {
      CHECK(make_clock(choice)->name() == choice);
    } else {
      CHECK_THROWS_AS(make_clock(choice), model::InputError);
    }
  }
}

}  // namespace
}  // namespace twintick::platform
