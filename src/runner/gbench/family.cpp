#include "runner/gbench/family.h"

#include <array>
#include <cstdio>
#include <utility>

#include "model/concat.h"

namespace twintick::gbench {
namespace {

std::string arguments_part(const Arguments& values, const std::vector<std::string>& names) {
  std::string part;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const bool named = index < names.size() && !names[index].empty();
    part += model::concat("/", named ? names[index] + ':' : "", values[index]);
  }
  return part;
}

std::string three_decimals(double value) {
  std::array<char, 320> digits{};
  std::snprintf(digits.data(), digits.size(), "%.3f", value);
  return digits.data();
}

std::string settings_part(const Family& family) {
  std::string part;
  if (family.min_seconds != 0) {
    part += "/min_time:" + three_decimals(family.min_seconds);
  }
  if (family.warm_up_seconds != 0) {
    part += "/min_warmup_time:" + three_decimals(family.warm_up_seconds);
  }
  if (family.iterations) {
    part += model::concat("/iterations:", *family.iterations);
  }
  if (family.repetitions) {
    part += model::concat("/repeats:", *family.repetitions);
  }
  if (family.process_time) {
    part += "/process_time";
  }
  if (family.manual_time || family.real_time) {
    part += family.manual_time ? "/manual_time" : "/real_time";
  }
  return part;
}

}  // namespace

void Family::refuse(const std::string& cause) {
  if (fault.empty()) {
    fault = cause;
  }
}

Arguments Family::values_of(Sequence sequence) {
  refuse(sequence.fault);
  return std::move(sequence.values);
}

std::vector<Family::Row> Family::rows() const {
  if (!fault.empty()) {
    return {{name, {}, 1}};
  }
  const std::string settings = settings_part(*this);
  std::vector<Row> result;
  for (const Arguments& values : arguments.empty() ? std::vector<Arguments>(1) : arguments) {
    const std::string stem = name + arguments_part(values, argument_names) + settings;
    if (threads.empty()) {
      result.push_back({stem, values, 1});
    }
    for (const int count : threads) {
      result.push_back({model::concat(stem, "/threads:", count), values, count});
    }
  }
  return result;
}

std::optional<benchmark::TimeUnit>& default_unit() {
  static std::optional<benchmark::TimeUnit> unit;
  return unit;
}

}  // namespace twintick::gbench
