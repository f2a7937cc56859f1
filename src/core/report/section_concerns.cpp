#include <algorithm>
#include <array>

#include "core/analysis/policy.h"
#include "core/report/sections.h"
#include "model/names.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Change;
using model::Concern;

struct Wording {
  Concern concern;
  std::string_view text;
};

constexpr auto wordings = std::to_array<Wording>({
    {Concern::Nothing, "Nothing was compared, since no benchmark has a time on both sides"},
    {Concern::Checksum, "The checksum changed, so the work is not the same"},
    {Concern::Inputs, "The inputs changed (the data, or the bytes or items of an iteration)"},
    {Concern::Removed, "Removed or renamed, so no longer compared"},
    {Concern::Skipped, "Newly skipped, so no longer compared"},
    {Concern::Allocations, "The new side allocates more"},
});

/// ": a, b (node)", or empty.
template <typename Test>
std::string rows_where(const analysis::Analysis& analysis, Test test) {
  constexpr std::size_t most_named = 10;
  std::vector<Place> places;
  for (const Change& change : analysis.changes) {
    if (test(change)) {
      places.push_back({change.benchmark, change.sides});
    }
  }
  std::ranges::sort(places, {}, [](Place place) { return std::pair(place.row, place.column); });
  return places.empty() ? "" : ": " + places_text(analysis, places, most_named);
}

bool allocations_unknown(const analysis::Analysis& analysis, const Change& change) {
  const analysis::ComparedTarget& pair = analysis.compared[change.sides];
  const auto counted_on = [&](std::size_t side) {
    return analysis.cells(change.benchmark, side).measurement->allocations.has_value();
  };
  return change.ratio && !(counted_on(pair.old_side) && counted_on(pair.new_side));
}

}  // namespace

Section concerns_section(const analysis::Analysis& analysis) {
  Section section{"Read this first"};
  const auto& comparison = analysis.results->comparison;
  if (!comparison) {
    return section;
  }
  for (const Wording& wording : wordings) {
    if (!raises(analysis, wording.concern)) {
      continue;
    }
    const std::string rows = rows_where(analysis, [&](const Change& change) {
      return std::ranges::count(change.concerns, wording.concern) > 0;
    });
    const std::string_view name = model::name_of(wording.concern);
    section.items.push_back(
        {text::format("{}{}. {}", wording.text, rows,
                      analysis::fails_on(comparison->policy, wording.concern)
                          ? text::format("This fails the gate (--fail-on {}).", name)
                          : text::format("With --fail-on {}, this would fail the gate.", name))});
  }
  if (analysis::fails_on(comparison->policy, Concern::Allocations)) {
    const std::string rows = rows_where(
        analysis, [&](const Change& change) { return allocations_unknown(analysis, change); });
    if (!rows.empty()) {
      section.items.push_back({text::format(
          "Allocations were not counted on both sides, so --fail-on cannot check them{}.", rows)});
    }
  }
  const std::string accepted =
      rows_where(analysis, [](const Change& change) { return change.accepted; });
  if (!accepted.empty()) {
    section.items.push_back({text::format("Regressed, and accepted by --accept{}.", accepted)});
  }
  return section;
}

}  // namespace twintick::report
