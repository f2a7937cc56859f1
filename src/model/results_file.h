#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/results.h"

namespace twintick::model {

/// Hosts refuse a larger file before they read it.
inline constexpr std::size_t max_results_bytes = std::size_t{256} << 20U;

std::string write_results(const Results& results);

/// Throws InputError, with `name` and the cause.
Results read_results(const std::string& name, std::string_view bytes);

}  // namespace twintick::model
