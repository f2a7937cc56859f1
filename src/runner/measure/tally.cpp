#include "runner/measure/tally.h"

#include <cmath>

namespace twintick::measure {
namespace {

model::CounterKind kind_of(Per per) {
  switch (per) {
    case Per::Iteration:
      return model::CounterKind::PerIteration;
    case Per::Second:
      return model::CounterKind::Rate;
    case Per::SecondInverse:
      return model::CounterKind::InverseRate;
    case Per::Call:
      break;
  }
  return model::CounterKind::Plain;
}

std::optional<double> unless_negative(std::optional<double> value) {
  return value >= 0.0 ? value : std::nullopt;
}

}  // namespace

void Tally::Mean::add(double value, double its_weight) {
  total += value;
  weight += its_weight;
}

std::optional<double> Tally::Mean::value() const {
  return weight > 0 && std::isfinite(total) ? std::optional(total / weight) : std::nullopt;
}

Tally::Entry& Tally::entry(const std::string& instrument, const std::string& name) {
  Entry& found = entries_[{instrument, name}];
  found.counter.instrument = instrument;
  found.counter.name = name;
  return found;
}

void Tally::add_relative(const CallResult& result) {
  const auto iterations = static_cast<double>(result.timing.sample.iterations);
  if (result.bytes) {
    bytes_.add(*result.bytes, iterations);
  }
  if (result.items) {
    items_.add(*result.items, iterations);
  }
  for (const auto& [name, counter] : result.counters) {
    if (counter.per != Per::Call) {
      Entry& found = entry("", name);
      found.counter.kind = kind_of(counter.per);
      found.mean.add(counter.value, iterations);
    }
  }
}

void Tally::add_plain(const CallResult& result) {
  for (const auto& [name, counter] : result.counters) {
    if (counter.per == Per::Call) {
      entry("", name).mean.add(counter.value, 1);
    }
  }
}

void Tally::add(const std::string& instrument, const std::map<std::string, Reading>& readings,
                std::uint64_t iterations) {
  for (const auto& [name, reading] : readings) {
    Entry& found = entry(instrument, name);
    found.counter.unit = reading.unit;
    found.counter.kind =
        reading.is_ratio ? model::CounterKind::Plain : model::CounterKind::PerIteration;
    if (reading.value) {
      found.mean.add(*reading.value, reading.is_ratio ? 1 : static_cast<double>(iterations));
    } else {
      found.counter.reason = reading.reason;
    }
  }
}

void Tally::write_to(model::Round& round) const {
  round.bytes_per_iteration = unless_negative(bytes_.value());
  round.items_per_iteration = unless_negative(items_.value());
  round.counters = std::vector<model::Counter>(entries_.size());
  auto next = round.counters.begin();
  for (const auto& [key, found] : entries_) {
    model::Counter& counter = *next++ = found.counter;
    counter.value = found.mean.value();
    if (counter.value) {
      counter.reason.clear();
    } else if (counter.reason.empty()) {
      counter.reason = "not a finite number";
    }
  }
}

}  // namespace twintick::measure
