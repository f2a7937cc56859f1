#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "twintick/benchmark.h"

// The harness's side of registration.

namespace twintick::api {

/// A benchmark with one choice of its parameters.
struct Row {
  std::string name;
  const Definition* definition = nullptr;
  std::vector<std::int64_t> params;
};

/// Every registered row, in order, duplicates included.
std::vector<Row> rows();

/// The notes made since the last call.
std::vector<std::string> take_notes();

}  // namespace twintick::api
