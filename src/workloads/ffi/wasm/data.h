#pragma once

#include <cstdint>
#include <string_view>

#include "twintick/twintick.h"

// What the calls with data carry, in either direction, and what their results must sum to.
// from_js.js holds the same arithmetic for the loops that run in JavaScript.

namespace twintick::workloads::ffi {

/// Has a fraction, so that no engine can treat it as an integer, yet sums without rounding.
inline double f64_argument(std::uint32_t i) {
  return (i % 1024) + 0.25;
}

/// Added to the 64-bit argument after each call. It fills all 64 bits.
inline constexpr std::uint64_t i64_step = 0x9e3779b97f4a7c15;

/// The byte of the payload that call `i` reads. `size` is a power of two.
inline std::uint32_t probed_byte(std::uint32_t i, std::uint32_t size) {
  return (i * 251) & (size - 1);
}

/// As many bytes of printable ASCII as the benchmark's parameter says.
std::string_view payload(State& state);

/// Each call was given x, x + 1 and x + 2, and returned their sum.
void report_f64_total(State& state, double total);
void report_i64_total(State& state, std::uint64_t total);

/// Each call returned the length of what it received plus the probed byte.
void report_payload_total(State& state, std::uint32_t total);

}  // namespace twintick::workloads::ffi
