// Collected by phases/count.cpp.

#include <algorithm>

#include "core/figures/figure.h"

namespace twintick::figures {
namespace {

constexpr Check allocations_check{
    .concern = model::Concern::Allocations,
    .collected_by = &model::Procedure::allocations,
    .rose = "The new side allocates more",
    .unmade = "Allocations were not counted on both sides, so they could not be checked",
    .lacking = "allocations were not counted on both sides"};

template <std::vector<double> model::Allocations::*values>
std::vector<Reading> read_allocations(const Figure& /*figure*/, const Source& source) {
  const auto& counted = source.measurement->allocations;
  if (!counted) {
    return {};
  }
  return {Reading{{.instrument = "heap",
                   .kind = model::CounterKind::PerIteration,
                   .reason = counted->reason.empty() ? "no reason given" : counted->reason},
                  (*counted).*values,
                  counted->iterations}};
}

bool allocations_differ(const Reading& before, const Reading& after,
                        const model::Comparison& /*terms*/) {
  if (!before.value || !after.value) {
    return false;
  }
  const Separation values(before, after);
  // What is amortised, such as a vector's growth, comes out differently in calls of other lengths.
  if (before.iterations != after.iterations && !values.whole) {
    return values.gap > std::max({1.0, values.size / 10, 3 * values.spread});
  }
  return values.gap > (values.repeated ? 3 * values.spread : values.size / 100);
}

}  // namespace

std::vector<Figure> allocations() {
  return {{.name = "allocations",
           .title = "Allocations",
           .read = read_allocations<&model::Allocations::counts>,
           .differs = allocations_differ,
           .check = &allocations_check},
          {.name = "allocated_bytes",
           .title = "Allocated bytes",
           .read = read_allocations<&model::Allocations::bytes>,
           .differs = allocations_differ,
           .check = &allocations_check}};
}

}  // namespace twintick::figures
