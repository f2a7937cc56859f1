#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/analysis/counter_changes.h"
#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

std::string counter_change_text(const analysis::CounterPair& pair) {
  const bool has_ratio = pair.before.value > 0.0 && pair.after.value >= 0.0;
  const double ratio = has_ratio ? *pair.after.value / *pair.before.value : 0;
  return has_ratio && std::isfinite(ratio) ? change_text(ratio) : "";
}

}  // namespace

Section counter_changes_section(const analysis::Analysis& analysis, const Scale& scale) {
  Table table{{{"benchmark"},
               {"target"},
               {"counter"},
               {"old", Align::Right},
               {"new", Align::Right},
               {"change", Align::Right}},
              {},
              3};
  std::map<std::string, std::set<std::string>> absent;
  bool per_iteration = false;
  for (const analysis::Change& change : analysis.changes) {
    const std::vector<analysis::CounterPair> pairs = counter_pairs(analysis, change);
    const std::string target = column_name(analysis, change.sides);
    // A benchmark's own counters that stayed as they were are left out, unless more was asked for.
    const bool asked = std::ranges::any_of(
        pairs, [](const analysis::CounterPair& pair) { return !pair.before.instrument.empty(); });
    for (const analysis::CounterPair& pair : pairs) {
      if (!asked && !pair.changed) {
        continue;
      }
      if (pair.before.value || pair.after.value) {
        per_iteration = per_iteration || !pair.before.instrument.empty();
        table.rows.push_back({analysis.results->benchmarks[change.benchmark].name, target,
                              pair.before.name, counter_text(scaled(pair.before, scale)),
                              counter_text(scaled(pair.after, scale)), counter_change_text(pair)});
      }
      if (!pair.before.value || !pair.after.value) {
        const std::string& reason = pair.before.value ? pair.after.reason : pair.before.reason;
        absent[reason].insert(text::format("{} on {}", pair.before.name, target));
      }
    }
  }
  Section section{.title = "Counters", .tables = {std::move(table)}};
  if (per_iteration) {
    section.items.push_back({"Instruments' counts and times are per iteration."});
  }
  for (const auto& [reason, where] : absent) {
    section.items.push_back({"Absent: " + joined({where.begin(), where.end()}, ", "), {reason}});
  }
  return section;
}

}  // namespace twintick::report
