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

/// Runs `hook` once, just before the benchmarks are next listed.
void before_listing(void (*hook)());

/// Every registered row, in order, duplicates included.
std::vector<Row> rows();

/// See protocol/messages.h.
struct Pass {
  std::uint32_t index = 0;
  bool may_have_more = false;
};
Pass& pass();
/// Goes on to the next, which has none of the benchmarks so far.
void end_pass();

/// The notes made since the last call.
std::vector<std::string> take_notes();

}  // namespace twintick::api
