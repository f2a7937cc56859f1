#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace twintick::model {

enum class Grouping { Function, File, Library, Section };
inline constexpr std::array grouping_names{"function", "file", "library", "section"};

/// What `twintick size` is asked.
struct SizeRequest {
  Grouping by = Grouping::Function;
  /// A regular expression; may be empty.
  std::string why;
  /// The share by which the size under gzip may grow.
  std::optional<double> margin;
  /// Absent until it is chosen by the size of the files.
  std::optional<std::uint32_t> brotli_quality;
  /// For a built file: its twin with names, and its linker's map.
  std::vector<std::string> names;
};

/// Whether a size has grown by more than `margin`, which is a share.
constexpr bool grew_past(double before, double after, double margin) {
  // Or a growth of exactly 1% could round to more than 0.01.
  constexpr double rounding = 1e-6;
  return after - before > margin * before + rounding;
}

}  // namespace twintick::model
