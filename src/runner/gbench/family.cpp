#include "runner/gbench/family.h"

#include <cmath>
#include <utility>

#include "model/concat.h"

namespace twintick::gbench {

std::string seconds_in_name(double value) {
  if (value == 0) {
    return "";
  }
  const double size = std::abs(value);
  if (!(size < 1e9)) {
    return model::number_text(value);
  }
  // The product may have been rounded onto a tie. Those of the two halves of `size` are exact.
  const double product = size * 1000;
  const double upper = static_cast<float>(size);
  const double error = (upper * 1000 - product) + (size - upper) * 1000;
  const bool false_tie = product - std::floor(product) == 0.5 && error != 0;
  const auto thousandths = static_cast<std::int64_t>(
      std::rint(false_tie ? product + std::copysign(0.5, error) : product));
  return model::concat(value < 0 ? "-" : "", thousandths / 1000, '.',
                       model::number_text(1000 + thousandths % 1000).substr(1));
}

void FamilyDeleter::operator()(Family* family) const {
  delete family;
}

void Family::refuse(const std::string& cause) {
  if (fault.empty()) {
    fault = cause;
  }
}

Arguments Family::values_of(Sequence sequence) {
  refuse(sequence.fault);
  return std::move(sequence.values);
}

void Family::add_each(const Sequence& sequence) {
  refuse(sequence.fault);
  for (const std::int64_t value : sequence.values) {
    arguments.push_back({value});
  }
}

std::string Family::name_with(const Arguments& values) const {
  std::string whole = name;
  if (!fault.empty()) {
    return whole;
  }
  const auto add = [&whole](std::string_view key, std::string_view value) {
    whole.append("/").append(key).append(key.empty() ? "" : ":").append(value);
  };
  for (std::size_t index = 0; index < values.size(); ++index) {
    add(index < argument_names.size() ? argument_names[index] : std::string_view(),
        model::number_text(values[index]));
  }
  if (!min_time_text.empty()) {
    add("min_time", min_time_text);
  }
  if (!warm_up_text.empty()) {
    add("min_warmup_time", warm_up_text);
  }
  if (iterations) {
    add("iterations", model::number_text(*iterations));
  }
  if (repetitions) {
    add("repeats", model::number_text(*repetitions));
  }
  if (process_time) {
    add("", "process_time");
  }
  if (manual_time || real_time) {
    add("", manual_time ? "manual_time" : "real_time");
  }
  return whole;
}

std::optional<benchmark::TimeUnit>& default_unit() {
  static std::optional<benchmark::TimeUnit> unit;
  return unit;
}

}  // namespace twintick::gbench
