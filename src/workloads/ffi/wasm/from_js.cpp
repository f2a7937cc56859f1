// JavaScript calls wasm. The loops are in from_js.js, and one call into them is a whole batch.

#include <emscripten.h>
#include <emscripten/bind.h>

#include <cstdint>
#include <string>

#include "workloads/ballast.h"
#include "workloads/ffi/boundaries.h"
#include "workloads/ffi/wasm/data.h"

using std::uint32_t;
using twintick::workloads::ballast;

extern "C" {

uint32_t twintick_js_loop_export(double calls);
uint32_t twintick_js_loop_cwrap(double calls);
uint32_t twintick_js_loop_ccall(double calls);
uint32_t twintick_js_loop_embind(double calls);
double twintick_js_loop_f64(double calls);
std::uint64_t twintick_js_loop_i64(double calls, std::uint64_t step);
void twintick_js_hold_payload(const char* bytes, uint32_t size);
uint32_t twintick_js_loop_string(double calls, char* buffer, uint32_t size);
uint32_t twintick_js_loop_copy(double calls, char* buffer, uint32_t size);
uint32_t twintick_js_loop_view(double calls, char* buffer, uint32_t size);

// Engines inline small wasm functions into JavaScript too.

EMSCRIPTEN_KEEPALIVE uint32_t twintick_accumulate(uint32_t a, uint32_t b, uint32_t c) {
  static uint32_t total = 0;
  ballast(&twintick_accumulate);
  return total += a + b + c;
}

EMSCRIPTEN_KEEPALIVE double twintick_sum_f64(double a, double b, double c) {
  ballast(&twintick_sum_f64);
  return a + b + c;
}

EMSCRIPTEN_KEEPALIVE std::uint64_t twintick_sum_i64(std::uint64_t a, std::uint64_t b,
                                                    std::uint64_t c) {
  ballast(&twintick_sum_i64);
  return a + b + c;
}

EMSCRIPTEN_KEEPALIVE uint32_t twintick_take_bytes(const char* bytes, uint32_t size, uint32_t i) {
  ballast(&twintick_take_bytes);
  return size + bytes[twintick::workloads::ffi::probed_byte(i, size)];
}
}

EMSCRIPTEN_BINDINGS(twintick_ffi) {
  emscripten::function("twintickAccumulate", &twintick_accumulate);
}

namespace twintick::workloads::ffi {
namespace {

template <typename Loop, typename... Arguments>
auto time_loop(State& state, Loop loop, Arguments... arguments) {
  const auto calls = static_cast<double>(state.iterations());
  state.start();
  const auto result = loop(calls, arguments...);
  state.stop();
  return result;
}

void time_accumulating(State& state, uint32_t (*loop)(double)) {
  const uint32_t accumulated = twintick_accumulate(0, 0, 0);
  report_counter(state, accumulated, time_loop(state, loop));
}

/// The buffer starts empty, so the total is right only if JavaScript fills it.
void time_copying(State& state, uint32_t (*loop)(double, char*, uint32_t)) {
  const std::string_view bytes = payload(state);
  const auto size = static_cast<uint32_t>(bytes.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  twintick_js_hold_payload(bytes.data(), size);
  std::string buffer(size + 1, '\0');
  report_payload_total(state, time_loop(state, loop, buffer.data(), size));
}

void time_viewing(State& state) {
  std::string buffer(payload(state));
  const auto size = static_cast<uint32_t>(buffer.size());
  report_payload_total(state, time_loop(state, twintick_js_loop_view, buffer.data(), size));
}

}  // namespace

void time_from_js(State& state, FromJs call) {
  switch (call) {
    case FromJs::Export:
      return time_accumulating(state, twintick_js_loop_export);
    case FromJs::Cwrap:
      return time_accumulating(state, twintick_js_loop_cwrap);
    case FromJs::Ccall:
      return time_accumulating(state, twintick_js_loop_ccall);
    case FromJs::Embind:
      return time_accumulating(state, twintick_js_loop_embind);
    case FromJs::F64:
      return report_f64_total(state, time_loop(state, twintick_js_loop_f64));
    case FromJs::I64:
      return report_i64_total(state, time_loop(state, twintick_js_loop_i64, i64_step));
    case FromJs::String:
      return time_copying(state, twintick_js_loop_string);
    case FromJs::BytesCopied:
      return time_copying(state, twintick_js_loop_copy);
    case FromJs::BytesViewed:
      return time_viewing(state);
  }
}

}  // namespace twintick::workloads::ffi
