#include "runner/measure/listing.h"

#include <algorithm>
#include <array>

#include "model/concat.h"
#include "model/limits.h"

namespace twintick::measure {
namespace {

constexpr std::array variant_names{"plain", "threads", "asyncify", "jspi"};

bool known_unit(const std::string& unit) {
  return unit.empty() || unit == "ns" || unit == "us" || unit == "ms" || unit == "s";
}

struct Bound {
  const char* setting;
  double value;
  double min;
  double max;
};

}  // namespace

std::string fault_in(const Definition& definition) {
  constexpr auto max_iterations = static_cast<double>(model::max_iterations);
  const std::array<Bound, 6> bounds{{
      {"threads", static_cast<double>(definition.threads), 1, model::max_threads},
      {"own_threads", static_cast<double>(definition.own_threads), 0, model::max_threads},
      {"iterations", static_cast<double>(definition.iterations.value_or(1)), 1, max_iterations},
      {"checksum_iterations", static_cast<double>(definition.checksum_iterations.value_or(1)), 1,
       max_iterations},
      {"rounds", static_cast<double>(definition.rounds.value_or(1)), 1, model::max_rounds},
      {"min_time", definition.min_seconds.value_or(definition.min_row_seconds.value_or(0)), 0,
       model::max_seconds},
  }};
  for (const Bound& bound : bounds) {
    if (!(bound.value >= bound.min && bound.value <= bound.max)) {
      return model::concat(bound.setting, " is ", bound.value, "; it must be from ", bound.min,
                           " to ", bound.max);
    }
  }
  if (!known_unit(definition.unit)) {
    return model::concat("unit is \"", definition.unit, "\"; it must be ns, us, ms or s");
  }
  return definition.function ? "" : "the benchmark has no function";
}

protocol::Listed describe(const api::Row& row) {
  const Definition& definition = *row.definition;
  protocol::Listed listed;
  listed.benchmark.name = row.name;
  listed.sweep = definition.listing == Listing::Sweep;
  listed.hidden = definition.listing == Listing::Hidden;
  listed.optimised = definition.optimised;
  listed.skip = definition.skip;
  listed.pass = api::pass().index;
  listed.file = definition.file;
  if (!fault_in(definition).empty()) {
    return listed;
  }
  listed.benchmark = {row.name, definition.unit, definition.costs_more_than, definition.loop_only,
                      static_cast<std::uint32_t>(definition.threads)};
  listed.benchmark.thread_rule = definition.thread_rule;
  listed.benchmark.curve = definition.curve;
  listed.benchmark.family = definition.family;
  listed.extra_threads =
      static_cast<std::uint32_t>(definition.threads - 1 + definition.own_threads);
  const bool implies_threads = definition.variant == Variant::Plain && listed.extra_threads > 0;
  listed.variant = variant_names.at(
      static_cast<std::size_t>(implies_threads ? Variant::Threads : definition.variant));
  listed.min_seconds = definition.min_row_seconds;
  if (definition.rounds) {
    listed.rounds = static_cast<std::uint32_t>(*definition.rounds);
  }
  return listed;
}

}  // namespace twintick::measure
