#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace twintick::gbench {

/// Only the rows whose names pass are listed.
void select_rows(std::function<bool(const std::string&)> wanted);

/// How many rows were handed to twintick; 0 until the benchmarks are listed.
std::size_t listed_rows();

}  // namespace twintick::gbench
