// The coroutine scheduler's scenarios, to be built with ThreadSanitizer. With an argument it runs a
// real race instead, to show that the sanitizer sees into coroutines.

#include <atomic>
#include <cstdio>

#include "unit/yield/parallel_scenarios.h"
#include "unit/yield/scenarios.h"

namespace twintick::test {
namespace {

bool scenarios_hold(std::size_t processors) {
  const Turmoil turmoil = stir(make_coroutine, processors, 24, 1000);
  return turmoil.overlaps == 0 && turmoil.yields_made == turmoil.yields_asked &&
         yield_until_all_had(make_coroutine, processors, 37, 200).front() >= 200 &&
         pass_token(make_coroutine, processors, 5, 100) == 500 &&
         relay_from_outside(make_coroutine, processors, 200) == 200 &&
         gather_on_every_processor(make_coroutine, processors, false) == processors &&
         gather_on_every_processor(make_coroutine, processors, true) == processors &&
         lead_in_turn(make_coroutine, processors, 9, 30) == 30 &&
         rescue_by_parking_processors(make_coroutine, processors, 12, 1000) == 0 &&
         share_by_semaphore(processors, 8, 200) == 1600 &&
         spread_from_one_processor(make_coroutine, processors, 40, 5) == processors;
}

/// The writes take turns, since the sanitizer can miss two at the very same moment, and neither
/// coroutine ends before both have written, since ending synchronises. Relaxed steps order nothing.
int race() {
  Stage stage(make_coroutine, 2);
  int unguarded = 0;
  std::atomic<int> steps{0};
  const auto wait_for = [&](int count) {
    while (steps.load(std::memory_order_relaxed) < count) {
      std::this_thread::yield();
    }
  };
  for (int index = 0; index < 2; ++index) {
    stage.add([&] {
      wait_for(2 + steps.fetch_add(1, std::memory_order_relaxed));
      ++unguarded;
      steps.fetch_add(1, std::memory_order_relaxed);
      wait_for(4);
      return Then::Finish;
    });
  }
  stage.run_all();
  return unguarded;
}

}  // namespace
}  // namespace twintick::test

int main(int argc, char** /*argv*/) {
  using twintick::test::scenarios_hold;
  if (argc > 1) {
    return twintick::test::race() > 0 ? 0 : 1;
  }
  std::puts(scenarios_hold(2) && scenarios_hold(4) ? "the scenarios hold" : "a scenario failed");
}
