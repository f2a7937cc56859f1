#pragma once

#include <cstddef>
#include <cstdint>

// What `classic`, which is linked apart from the suite under wasm, must know of its benchmarks.

namespace twintick::workloads::yield {

inline constexpr std::int64_t max_processors = 256;
inline constexpr std::int64_t max_coroutines = 4'000'000;
inline constexpr std::int64_t max_fibers = 250'000;
inline constexpr std::int64_t max_os_threads = 10'000;

inline constexpr const char* classic_coroutine = "yield/classic/coroutine";
inline constexpr const char* classic_parallel_coroutine = "yield/classic/parallel_coroutine";
inline constexpr const char* classic_fiber = "yield/classic/fiber";
inline constexpr const char* classic_parallel_fiber = "yield/classic/parallel_fiber";
inline constexpr const char* classic_os_thread = "yield/classic/os_thread";

/// The order of those benchmarks' parameters. One of the last two is 0.
enum ClassicParam : std::size_t { Processors, Threads, YieldsEach, DurationNs };

inline constexpr const char* fewest_yields_counter = "fewest yields";
inline constexpr const char* most_yields_counter = "most yields";

}  // namespace twintick::workloads::yield
