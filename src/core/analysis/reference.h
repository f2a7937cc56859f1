#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/analysis/analysis.h"

namespace twintick::analysis {

using References = std::vector<std::optional<std::size_t>>;

/// For each name, the position of the one that it divides by under `--relative-to wanted`: the row
/// of `wanted` with the same parameters, or else `wanted` itself. A reference has its own position.
References find_references(const std::vector<std::string_view>& names, std::string_view wanted);

/// Throws model::InputError.
[[noreturn]] void refuse_reference(std::string_view wanted);

/// Gives each cell its ratio under `Analysis::relative_to`, if that is set. Throws
/// model::InputError if the results know no such benchmark.
void add_ratios_to_references(Analysis& analysis);

}  // namespace twintick::analysis
