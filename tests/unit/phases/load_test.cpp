#include "core/session/load.h"

#include <doctest/doctest.h>

namespace twintick::session {

TEST_CASE("a load is what others used of all processors, in every span that is long enough") {
  const LoadReading start{.wall_seconds = 5, .busy_seconds = 100, .own_seconds = 1};
  const LoadSpan half{start, {7, 105, 2, 4}};
  const LoadSpan quarter{start, {6, 101, 1, 4}};
  const LoadSpan brief{start, {5.01, 100, 1, 4}};
  CHECK(other_load({half}) == 0.5);
  CHECK(other_load({quarter, half}) == 0.25);
  CHECK(other_load({half, brief}) == 0.5);
  CHECK_FALSE(other_load({brief}).has_value());
}

}  // namespace twintick::session
