#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/analysis/ratio.h"
#include "core/analysis/summary.h"

// Numbers as people read them. What is absent gives empty text.

namespace twintick::report {

/// A value of `--scale`.
struct Scale {
  std::string_view name;
  double divisor = 1;
};

/// Three significant digits: "0.360", "12.0", "4560".
std::string three_digits(double value);

/// "0.360 ns" or "1.25 ms"; in `unit`, if that is not empty.
std::string time_text(std::optional<double> ns, std::string_view unit = "");
/// Nanoseconds in one "ns", "us", "ms" or "s".
double ns_per(std::string_view unit);

/// "12 B" or "12.3 kB".
std::string bytes_text(double bytes);
std::string throughput_text(const analysis::Summary& summary);

/// "one iteration in about 400,000 takes 9.00 ms, which is 50% of the time".
std::string pauses_text(const analysis::Pauses& pauses);

/// "1.25x" and "(1.21-1.30)".
std::string ratio_text(double ratio);
std::string interval_text(const std::optional<analysis::Ratio>& ratio);
/// The same with three decimals, as a margin of 1% needs.
std::string fine_ratio_text(double ratio);
std::string fine_interval_text(const std::optional<analysis::Ratio>& ratio);
/// "+25.0%" for 1.25.
std::string change_text(double ratio);

/// "1 round", "2 rounds".
std::string counted(std::size_t count, std::string_view noun);

/// Scales an instrument's counts, but not its times and ratios, and completes the unit of a rate.
model::Counter scaled(model::Counter counter, const Scale& scale);
/// The value and its unit, or "absent".
std::string counter_text(const model::Counter& scaled_counter);

}  // namespace twintick::report
