#pragma once

#include <cstdint>

// Bounds on what a command line or a benchmark may ask for.

namespace twintick::model {

inline constexpr std::uint64_t max_iterations = 1'000'000'000'000;
inline constexpr std::uint32_t max_samples = 1'000'000;
/// For a span, of a benchmark whose count is fixed.
inline constexpr std::uint32_t max_calls_in_span = 5'000;
inline constexpr std::uint32_t max_rounds = 1'000;
inline constexpr std::uint32_t max_shards = 1'000;
inline constexpr std::uint32_t max_threads = 1'024;
inline constexpr std::uint32_t max_memory_mib = 16'777'216;
inline constexpr double max_seconds = 86'400;

}  // namespace twintick::model
