#include "core/analysis/counter_changes.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/analysis/order.h"
#include "text/format.h"

namespace twintick::analysis {
namespace {

using Values = std::vector<double>;
/// The instrument and the name.
using CounterKey = std::pair<std::string, std::string>;

constexpr const char* count_name = "Allocations";
constexpr const char* bytes_name = "Allocated bytes";
constexpr std::size_t most_changes_named = 5;

/// What each round or repeat gave. A rate's are per iteration, so that the time has no part in
/// them.
std::map<CounterKey, Values> counter_values(const model::Measurement& measurement) {
  std::map<CounterKey, Values> values;
  for (const model::Round& round : measurement.rounds) {
    for (const model::Counter& counter : round.counters) {
      if (counter.instrument.empty() && counter.value) {
        values[{"", counter.name}].push_back(*counter.value);
      }
    }
  }
  if (measurement.allocations) {
    values[{heap_instrument, count_name}] = measurement.allocations->counts;
    values[{heap_instrument, bytes_name}] = measurement.allocations->bytes;
  }
  return values;
}

/// How two sets of values lie to each other.
struct Separation {
  Separation(const Values& one, const Values& other) {
    const auto [low, high] = std::ranges::minmax(one);
    const auto [other_low, other_high] = std::ranges::minmax(other);
    gap = std::max(other_low - high, low - other_high);
    spread = std::max(high - low, other_high - other_low);
    size = std::max({-low, high, -other_low, other_high});
    repeated = one.size() > 1 && other.size() > 1;
    whole = spread == 0 && low == std::floor(low) && other_low == std::floor(other_low);
  }

  double gap = 0;
  double spread = 0;
  double size = 0;
  bool repeated = false;
  bool whole = false;
};

/// What is amortised, such as a vector's growth, comes out differently in calls of other lengths.
bool allocations_differ(const Separation& values, bool same_calls) {
  if (!same_calls && !values.whole) {
    return values.gap > std::max({1.0, values.size / 10, 3 * values.spread});
  }
  return values.gap > (values.repeated ? 3 * values.spread : values.size / 100);
}

/// A benchmark's counter may be a time of its own, so only a steady one is held to its last digits.
bool own_counters_differ(const Separation& values, double margin) {
  const double rounding = values.size * 1e-9;
  const bool steady = values.repeated && values.spread <= rounding;
  return values.gap > (steady ? rounding : std::max(values.spread, values.size * margin));
}

CounterFigure lacking(CounterFigure other_side) {
  other_side.value.reset();
  other_side.reason = "one side did not count it";
  return other_side;
}

std::vector<CounterPair> matched(const Summary& before, const Summary& after) {
  std::vector<CounterPair> pairs;
  std::map<CounterKey, std::size_t> positions;
  for (const CounterFigure& figure : before.counters) {
    positions[{figure.instrument, figure.name}] = pairs.size();
    pairs.push_back({figure, lacking(figure)});
  }
  for (const CounterFigure& figure : after.counters) {
    if (const auto found = positions.find({figure.instrument, figure.name});
        found != positions.end()) {
      pairs[found->second].after = figure;
    } else {
      pairs.push_back({lacking(figure), figure});
    }
  }
  return pairs;
}

std::string figure_text(const CounterFigure& figure) {
  if (!figure.value) {
    return "absent";
  }
  const bool whole = *figure.value == std::floor(*figure.value) && std::abs(*figure.value) < 1e15;
  return whole ? text::format("{:.0f}", *figure.value) : text::format("{:g}", *figure.value);
}

}  // namespace

std::vector<CounterFigure> allocation_figures(const model::Allocations& allocations) {
  const auto figure = [&](const char* name, const Values& values) {
    CounterFigure made{name, heap_instrument, "", model::CounterKind::PerIteration, {}, {}};
    if (!values.empty()) {
      made.value = median(values);
    } else {
      made.reason = allocations.reason.empty() ? "no reason given" : allocations.reason;
    }
    return made;
  };
  return {figure(count_name, allocations.counts), figure(bytes_name, allocations.bytes)};
}

std::vector<CounterPair> counter_pairs(const Analysis& analysis, const Change& change) {
  const ComparedTarget& target = analysis.compared[change.sides];
  const Cell& old_cell = analysis.cells(change.benchmark, target.old_side);
  const Cell& new_cell = analysis.cells(change.benchmark, target.new_side);
  if (!old_cell.summary || !new_cell.summary) {
    return {};
  }
  const auto counted_over = [](const Cell& cell) {
    return cell.measurement->allocations ? cell.measurement->allocations->iterations : 0;
  };
  auto old_values = counter_values(*old_cell.measurement);
  auto new_values = counter_values(*new_cell.measurement);
  std::vector<CounterPair> pairs = matched(*old_cell.summary, *new_cell.summary);
  for (CounterPair& pair : pairs) {
    const CounterKey key{pair.before.instrument, pair.before.name};
    const Values& before = old_values[key];
    const Values& after = new_values[key];
    if (before.empty() || after.empty()) {
      pair.changed = key.first.empty() && before.empty() != after.empty();
    } else if (key.first.empty()) {
      pair.changed = own_counters_differ({before, after}, change.margin);
    } else {
      pair.changed =
          allocations_differ({before, after}, counted_over(old_cell) == counted_over(new_cell));
    }
  }
  return pairs;
}

std::vector<std::string> note_counter_changes(Change& change, const Analysis& analysis) {
  std::vector<std::string> words;
  std::vector<CounterPair> pairs = counter_pairs(analysis, change);
  const auto of_heap = [](const CounterPair& pair) {
    return pair.before.instrument == heap_instrument;
  };
  // They come last among a row's counters, but must be among those that are named.
  std::ranges::rotate(pairs, std::ranges::find_if(pairs, of_heap));
  for (const CounterPair& pair : pairs) {
    if (pair.changed) {
      change.allocations_rose |= of_heap(pair) && pair.after.value > pair.before.value;
      words.push_back(text::format("{} went from {} to {}", pair.before.name,
                                   figure_text(pair.before), figure_text(pair.after)));
    } else if (of_heap(pair) && pair.before.name == count_name &&
               !(pair.before.value && pair.after.value)) {
      words.emplace_back("allocations were not counted on both sides");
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
