#include "core/analysis/readings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/analysis/summary.h"
#include "text/format.h"

namespace twintick::analysis {
namespace {

using figures::Reading;
using figures::Scope;

constexpr std::size_t most_changes_named = 5;

std::optional<double> value_of(const Reading& reading, double seconds) {
  const double middle = median(reading.values);
  switch (reading.kind) {
    case model::CounterKind::Rate:
      return divide(middle, seconds);
    case model::CounterKind::InverseRate:
      return divide(seconds, middle);
    default:
      return middle + 0.0;
  }
}

Readings read_figures(const figures::Source& source, std::optional<double> time_ns) {
  Readings readings;
  for (const figures::Figure& figure : figures::all()) {
    if ((figure.scope == Scope::Suite) != (source.module != nullptr) ||
        (figure.scope == Scope::Row && !time_ns)) {
      continue;
    }
    for (Reading& reading : figure.read(figure, source)) {
      reading.figure = &figure;
      if (!figure.name.empty()) {
        reading.name = figure.title;
        reading.unit = figure.unit;
      }
      if (!reading.values.empty()) {
        reading.value = value_of(reading, time_ns.value_or(0) / 1e9);
        reading.reason = reading.value ? "" : "its rate divides by zero";
      }
      if (reading.value || !reading.reason.empty()) {
        readings.push_back(std::make_shared<Reading>(std::move(reading)));
      }
    }
  }
  return readings;
}

Readings::value_type lacking(const Reading& other_side) {
  return std::make_shared<Reading>(Reading{{other_side.name,
                                            other_side.instrument,
                                            other_side.unit,
                                            other_side.kind,
                                            {},
                                            "one side did not count it"},
                                           {},
                                           0,
                                           other_side.figure});
}

std::string exact_text(std::optional<double> value) {
  if (!value) {
    return "absent";
  }
  const bool whole = *value == std::floor(*value) && std::abs(*value) < 1e15;
  return whole ? text::format("{:.0f}", *value) : text::format("{:g}", *value);
}

}  // namespace

Readings readings_of(const model::Measurement& measurement, std::optional<double> time_ns) {
  return read_figures({.measurement = &measurement}, time_ns);
}

Readings readings_of(const model::Module& module, const figures::Weighing& weighing) {
  return read_figures({.module = &module, .whole_sizes = weighing.whole}, std::nullopt);
}

const Reading* find_reading(const Readings& readings, std::string_view name) {
  const auto found = std::ranges::find_if(readings, [&](const auto& reading) {
    return !name.empty() && reading->figure->name == name && reading->value;
  });
  return found == readings.end() ? nullptr : found->get();
}

std::vector<ReadingPair> pair_readings(const Readings& before, const Readings& after,
                                       const model::Comparison& terms) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  std::vector<ReadingPair> pairs;
  std::map<Key, std::size_t> positions;
  const auto pair_for = [&](const Reading& reading) -> ReadingPair& {
    const Key key{reading.figure->name, reading.instrument, reading.name};
    const auto [entry, added] = positions.try_emplace(key, pairs.size());
    return added ? pairs.emplace_back() : pairs[entry->second];
  };
  for (const auto& reading : before) {
    pair_for(*reading).before = reading;
  }
  for (const auto& reading : after) {
    pair_for(*reading).after = reading;
  }
  for (ReadingPair& pair : pairs) {
    pair.before = pair.before ? pair.before : lacking(*pair.after);
    pair.after = pair.after ? pair.after : lacking(*pair.before);
    const auto differs = pair.before->figure->differs;
    pair.changed = differs != nullptr && differs(*pair.before, *pair.after, terms);
  }
  return pairs;
}

std::vector<std::string> remarks_on(std::vector<ReadingPair> pairs, const model::Policy& policy) {
  // What can fail the gate must be among those that are named.
  std::ranges::stable_partition(
      pairs, [](const ReadingPair& pair) { return pair.before->figure->check != nullptr; });
  std::vector<std::string> words;
  for (const auto& [before, after, changed] : pairs) {
    const figures::Check* check = before->figure->check;
    if (changed && (check != nullptr || before->figure->scope == Scope::Row)) {
      words.push_back(text::format("{} went from {} to {}", before->name, exact_text(before->value),
                                   exact_text(after->value)));
    } else if (check != nullptr && !(before->value && after->value) &&
               (!check->must_be_named || std::ranges::count(policy.fail_on, check->concern) > 0) &&
               std::ranges::count(words, check->lacking) == 0) {
      words.emplace_back(check->lacking);
    }
  }
  if (words.size() > most_changes_named + 1) {
    words[most_changes_named] =
        text::format("{} more counters changed", words.size() - most_changes_named);
    words.resize(most_changes_named + 1);
  }
  return words;
}

}  // namespace twintick::analysis
