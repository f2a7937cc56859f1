#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "runner/platform/instruments.h"

namespace twintick::platform {

TEST_CASE("every target has the same counters, each with either a value or a reason") {
  std::vector<std::string> names;
  for (const auto& instrument : make_instruments()) {
    instrument->start();
    instrument->stop();
    for (const auto& [name, reading] : instrument->take_measurements()) {
      names.push_back(instrument->id() + ": " + name + " [" + reading.unit + "]");
      CHECK(reading.value.has_value() == reading.reason.empty());
    }
  }
  const std::vector<std::string> expected{
      "Software Counter: CPU time [ns]",        "Software Counter: Context switches [switches]",
      "Software Counter: Page faults [faults]", "PMU Counter: Branch misses [misses]",
      "PMU Counter: CPU cycles [cycles]",       "PMU Counter: CPU instructions [instructions]",
      "PMU Counter: Cache misses [misses]",     "PMU Counter: Instructions per cycle []"};
  CHECK(names == expected);
}

}  // namespace twintick::platform
