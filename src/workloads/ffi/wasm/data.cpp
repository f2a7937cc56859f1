#include "workloads/ffi/wasm/data.h"

#include <bit>
#include <cstddef>
#include <string>

#include "workloads/ffi/call_loop.h"

namespace twintick::workloads::ffi {
namespace {

/// 0 + 1 + ... + (n - 1), wrapping at 64 bits.
std::uint64_t sum_below(std::uint64_t n) {
  return n % 2 == 0 ? n / 2 * (n - 1) : (n - 1) / 2 * n;
}

}  // namespace

std::string_view payload(State& state) {
  static std::string text;
  const auto size = static_cast<std::size_t>(state.param());
  while (text.size() < size) {
    text += static_cast<char>('!' + text.size() % 89);
  }
  return {text.data(), size};
}

void report_f64_total(State& state, double total) {
  const std::uint64_t n = state.iterations();
  const std::uint64_t whole_parts = n / 1024 * sum_below(1024) + sum_below(n % 1024);
  const double expected = 3 * static_cast<double>(whole_parts) + 3.75 * static_cast<double>(n);
  report_total(state, std::bit_cast<std::uint64_t>(total), std::bit_cast<std::uint64_t>(expected));
}

void report_i64_total(State& state, std::uint64_t total) {
  const std::uint64_t n = state.iterations();
  report_total(state, total, 3 * (i64_step * sum_below(n) + n));
}

void report_payload_total(State& state, std::uint32_t total) {
  const std::string_view bytes = payload(state);
  const auto size = static_cast<std::uint32_t>(bytes.size());
  const std::uint64_t n = state.iterations();
  std::uint32_t expected = 0;
  for (std::uint64_t i = 0; i < n; ++i) {
    expected += size + bytes[probed_byte(static_cast<std::uint32_t>(i), size)];
  }
  state.bytes_per_iteration(size);
  report_total(state, total, expected);
}

}  // namespace twintick::workloads::ffi
