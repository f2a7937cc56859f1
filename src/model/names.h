#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "model/results.h"

// How files and reports spell the model's enumerations, in the order of their values.

namespace twintick::model {

inline constexpr std::array<std::string_view, 3> status_names{"ok", "skipped", "error"};
inline constexpr std::array<std::string_view, 4> counter_kind_names{"plain", "per_iteration",
                                                                    "rate", "inverse_rate"};
inline constexpr std::array<std::string_view, 3> bias_names{"none", "low", "high"};
inline constexpr std::array<std::string_view, 2> sampling_names{"calls", "slices"};

constexpr std::string_view name_of(Status status) {
  return status_names.at(static_cast<std::size_t>(status));
}

constexpr std::string_view name_of(CounterKind kind) {
  return counter_kind_names.at(static_cast<std::size_t>(kind));
}

}  // namespace twintick::model
