#include "core/report/text/numbers.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

constexpr std::array<std::string_view, 4> time_units{"ns", "us", "ms", "s"};

/// A number rounded to three digits. Changing its unit only moves the point, so that 999.7 ns
/// becomes 1.00 us and nothing is rounded twice.
class Rounded {
 public:
  explicit Rounded(double value) : sign_(value < 0 ? "-" : "") {
    const std::string scientific = text::format("{:.2e}", std::abs(value));
    digits_ = scientific.substr(0, 1) + scientific.substr(2, 2);
    exponent_ = std::stoi(scientific.substr(5));
  }

  /// How many thousands to take out, from 0 to `most`, for a figure under 1000.
  [[nodiscard]] std::size_t thousands(std::size_t most) const {
    return std::min(static_cast<std::size_t>(std::max(exponent_, 0)) / 3, most);
  }

  [[nodiscard]] std::string text(std::size_t thousands) const {
    const int exponent = exponent_ - 3 * static_cast<int>(thousands);
    const auto size = static_cast<std::size_t>(std::abs(exponent));
    if (digits_ == "000") {
      return "0";
    }
    if (size > 10) {
      return text::format("{}{}.{}e{}", sign_, digits_[0], digits_.substr(1), exponent);
    }
    if (exponent < 0) {
      return sign_ + "0." + std::string(size - 1, '0') + digits_;
    }
    if (exponent < 2) {
      return sign_ + digits_.substr(0, size + 1) + '.' + digits_.substr(size + 1);
    }
    return sign_ + digits_ + std::string(size - 2, '0');
  }

 private:
  std::string sign_;
  std::string digits_;
  int exponent_;
};

std::size_t thousands_in(std::string_view unit) {
  return static_cast<std::size_t>(std::ranges::find(time_units, unit) - time_units.begin()) %
         time_units.size();
}

std::string fine_digits(double ratio) {
  return ratio >= 0.1 && ratio < 10 ? text::format("{:.3f}", ratio) : three_digits(ratio);
}

std::string interval_with(const std::optional<analysis::Ratio>& ratio,
                          std::string (*digits)(double)) {
  if (!ratio || !ratio->interval) {
    return "";
  }
  return text::format("({}-{})", digits(ratio->interval->low), digits(ratio->interval->high));
}

/// With an SI prefix: "12.3 kB".
std::string prefixed(std::optional<double> value, std::string_view unit) {
  constexpr std::array<std::string_view, 6> prefixes{"", "k", "M", "G", "T", "P"};
  if (!value) {
    return "";
  }
  const Rounded rounded(*value);
  const std::size_t thousands = rounded.thousands(prefixes.size() - 1);
  const bool is_symbol = unit.starts_with('B') || unit.starts_with('/');
  const std::string suffix =
      joined({std::string(prefixes.at(thousands)), std::string(unit)}, is_symbol ? "" : " ");
  return joined({rounded.text(thousands), suffix}, " ");
}

}  // namespace

std::string three_digits(double value) {
  return Rounded(value).text(0);
}

std::string time_text(std::optional<double> ns, std::string_view unit) {
  if (!ns) {
    return "";
  }
  const Rounded rounded(*ns);
  const std::size_t thousands =
      unit.empty() ? rounded.thousands(time_units.size() - 1) : thousands_in(unit);
  return text::format("{} {}", rounded.text(thousands), time_units.at(thousands));
}

double ns_per(std::string_view unit) {
  constexpr std::array<double, 4> factors{1, 1e3, 1e6, 1e9};
  return factors.at(thousands_in(unit));
}

std::string bytes_text(double bytes) {
  return std::abs(bytes) < 1000 ? text::format("{:.0f} B", bytes) : prefixed(bytes, "B");
}

std::string throughput_text(const analysis::Summary& summary) {
  return joined(
      {prefixed(summary.bytes_per_second, "B/s"), prefixed(summary.items_per_second, "items/s")},
      ", ");
}

std::string pauses_text(const analysis::Pauses& pauses) {
  // Two digits, since a span holds only a few.
  double unit = 1;
  while (pauses.every >= 100 * unit) {
    unit *= 10;
  }
  std::string every = text::format("{:.0f}", std::round(pauses.every / unit) * unit);
  for (std::size_t end = every.size(); end > 3; end -= 3) {
    every.insert(end - 3, ",");
  }
  return text::format("one iteration in about {} takes {}, which is {:.0f}% of the time", every,
                      time_text(pauses.ns), 100 * pauses.share);
}

std::string ratio_text(double ratio) {
  return three_digits(ratio) + 'x';
}

std::string interval_text(const std::optional<analysis::Ratio>& ratio) {
  return interval_with(ratio, three_digits);
}

std::string fine_ratio_text(double ratio) {
  return fine_digits(ratio) + 'x';
}

std::string fine_interval_text(const std::optional<analysis::Ratio>& ratio) {
  return interval_with(ratio, fine_digits);
}

std::string change_text(double ratio) {
  constexpr double past_reading_as_percent = 1e4;
  return ratio < past_reading_as_percent ? text::format("{:+.1f}%", (ratio - 1) * 100) : "";
}

std::string counted(std::size_t count, std::string_view noun) {
  return text::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

model::Counter scaled(model::Counter counter, const Scale& scale) {
  if (counter.kind == model::CounterKind::Rate) {
    counter.unit += "/s";
  } else if (counter.kind == model::CounterKind::InverseRate) {
    counter.unit = std::string("s");
  } else if (counter.kind == model::CounterKind::PerIteration && !counter.instrument.empty() &&
             counter.unit != "ns" && scale.divisor != 1) {
    counter.unit = joined({std::string(scale.name), counter.unit}, " ");
    if (counter.value) {
      *counter.value /= scale.divisor;
    }
  }
  return counter;
}

std::string counter_text(const model::Counter& scaled_counter) {
  const std::optional<double>& value = scaled_counter.value;
  const std::string& unit = scaled_counter.unit;
  if (!value) {
    return "absent";
  }
  if (unit == "ns" || (unit == "s" && std::isfinite(*value * 1e9))) {
    return time_text(*value * ns_per(unit));
  }
  if (unit == "B" && scaled_counter.kind == model::CounterKind::Plain) {
    return bytes_text(*value);
  }
  if (scaled_counter.kind == model::CounterKind::Rate) {
    return prefixed(value, unit);
  }
  if (*value != 0 && std::abs(*value) < 1e-3) {
    return joined({text::format("{:.2e}", *value), unit}, " ");
  }
  // A count, such as a size or a number of rehashes, is exact and stays so.
  const bool exact = *value == std::floor(*value) && std::abs(*value) < 1e15;
  return joined({exact ? text::format("{:.0f}", *value) : three_digits(*value), unit}, " ");
}

}  // namespace twintick::report
