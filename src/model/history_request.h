#pragma once

#include <cstdint>
#include <string>

namespace twintick::model {

/// Fewer give no interval.
inline constexpr std::uint32_t least_history_rounds = 6;

/// What `twintick history` is asked.
struct HistoryRequest {
  /// Revisions, as they were written. Without `from`, nothing is measured.
  std::string from;
  std::string to;
  std::string file = "twintick-history.jsonl";
  /// The least change of one commit that is named: 0.015 for 1.5%.
  double least_step = 0.015;
};

}  // namespace twintick::model
