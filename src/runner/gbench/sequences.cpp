#include "runner/gbench/sequences.h"

#include <limits>

#include "model/concat.h"

namespace twintick::gbench {
namespace {

Sequence refuse(std::int64_t low, std::int64_t high, const std::string& cause) {
  return {{}, model::concat("the range from ", low, " to ", high, " ", cause)};
}

}  // namespace

Sequence geometric(std::int64_t low, std::int64_t high, int multiplier) {
  if (low > high) {
    return refuse(low, high, "is empty; put the lower bound first");
  }
  if (multiplier < 2) {
    return refuse(low, high,
                  model::concat("has multiplier ", multiplier, "; it must be 2 or more"));
  }
  std::int64_t highest = 1;
  while (highest <= std::numeric_limits<std::int64_t>::max() / multiplier) {
    highest *= multiplier;
  }
  Sequence sequence;
  sequence.values.push_back(low);
  const auto add = [&](std::int64_t mark) {
    if (mark > sequence.values.back() && mark <= high) {
      sequence.values.push_back(mark);
    }
  };
  for (std::int64_t mark = -highest; mark < 0; mark /= multiplier) {
    add(mark);
  }
  add(0);
  for (std::int64_t divisor = highest; divisor > 0; divisor /= multiplier) {
    add(highest / divisor);
  }
  add(high);
  return sequence;
}

Sequence arithmetic(std::int64_t low, std::int64_t high, int step) {
  if (low > high) {
    return refuse(low, high, "is empty; put the lower bound first");
  }
  if (step < 1) {
    return refuse(low, high, model::concat("has step ", step, "; it must be 1 or more"));
  }
  // Unsigned, because the distance may not fit a signed number.
  const std::uint64_t steps = (static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low)) /
                              static_cast<std::uint64_t>(step);
  if (steps >= max_rows) {
    return refuse(low, high, model::concat("has over ", max_rows, " values; take larger steps"));
  }
  Sequence sequence;
  for (std::int64_t index = 0; index <= static_cast<std::int64_t>(steps); ++index) {
    sequence.values.push_back(low + (index * step));
  }
  return sequence;
}

}  // namespace twintick::gbench
