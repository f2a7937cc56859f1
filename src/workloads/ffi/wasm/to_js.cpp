// Wasm calls JavaScript. The callees are in to_js.js, but for those that Emscripten writes inline.

#include <emscripten.h>
#include <emscripten/val.h>

#include <cstdint>

#include "workloads/ffi/boundaries.h"
#include "workloads/ffi/wasm/data.h"

using std::uint32_t;

extern "C" {
uint32_t twintick_js_accumulate(uint32_t a, uint32_t b, uint32_t c);
emscripten::EM_VAL twintick_js_accumulate_handle();
double twintick_js_sum_f64(double a, double b, double c);
std::uint64_t twintick_js_sum_i64(std::uint64_t a, std::uint64_t b, std::uint64_t c);
uint32_t twintick_js_take_string(const char* bytes, uint32_t size, uint32_t probed);
uint32_t twintick_js_take_copy(const char* bytes, uint32_t size, uint32_t probed);
uint32_t twintick_js_take_view(const char* bytes, uint32_t size, uint32_t probed);
}

// clang-format off
EM_JS_DEPS(twintick_ffi, "$twintickTotal");

EM_JS(uint32_t, twintick_em_js_accumulate, (uint32_t a, uint32_t b, uint32_t c), {
  return twintickTotal[0] = (twintickTotal[0] + a + b + c) | 0;
});
// clang-format on

namespace twintick::workloads::ffi {
namespace {

void time_em_js(State& state) {
  time_calls(state,
             [](uint32_t a, uint32_t b, uint32_t c) { return twintick_em_js_accumulate(a, b, c); });
}

void time_em_asm(State& state) {
  time_calls(state, [](uint32_t a, uint32_t b, uint32_t c) -> uint32_t {
    // clang-format off
    return EM_ASM_INT({ return twintickTotal[0] = (twintickTotal[0] + $0 + $1 + $2) | 0; }, a, b, c);
    // clang-format on
  });
}

void time_embind_val(State& state) {
  const auto function = emscripten::val::take_ownership(twintick_js_accumulate_handle());
  time_calls(state, [&function](std::int32_t a, std::int32_t b, std::int32_t c) -> uint32_t {
    return function(a, b, c).as<std::int32_t>();
  });
}

void time_f64(State& state) {
  double total = 0;
  uint32_t i = 0;
  for (auto _ : state) {
    const double x = f64_argument(i++);
    total += twintick_js_sum_f64(x, x + 1, x + 2);
  }
  report_f64_total(state, total);
}

void time_i64(State& state) {
  std::uint64_t total = 0;
  std::uint64_t x = 0;
  for (auto _ : state) {
    total += twintick_js_sum_i64(x, x + 1, x + 2);
    x += i64_step;
  }
  report_i64_total(state, total);
}

template <auto Take>
void time_payload(State& state) {
  const std::string_view bytes = payload(state);
  const auto size = static_cast<uint32_t>(bytes.size());
  uint32_t total = 0;
  uint32_t i = 0;
  for (auto _ : state) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
    total += Take(bytes.data(), size, probed_byte(i++, size));
  }
  report_payload_total(state, total);
}

}  // namespace

void time_js_import(State& state, Counting counting) {
  time_calls(
      state, [](uint32_t a, uint32_t b, uint32_t c) { return twintick_js_accumulate(a, b, c); },
      counting);
}

void time_to_js(State& state, ToJs call) {
  // Through a pointer, so that each loop stays a function of its own, which an engine optimises
  // with what it learnt from that loop alone.
  void (*loop)(State&) = nullptr;
  switch (call) {
    case ToJs::EmJs:
      loop = time_em_js;
      break;
    case ToJs::EmAsm:
      loop = time_em_asm;
      break;
    case ToJs::EmbindVal:
      loop = time_embind_val;
      break;
    case ToJs::F64:
      loop = time_f64;
      break;
    case ToJs::I64:
      loop = time_i64;
      break;
    case ToJs::String:
      loop = time_payload<twintick_js_take_string>;
      break;
    case ToJs::BytesCopied:
      loop = time_payload<twintick_js_take_copy>;
      break;
    case ToJs::BytesViewed:
      loop = time_payload<twintick_js_take_view>;
      break;
  }
  hide(loop);
  loop(state);
}

}  // namespace twintick::workloads::ffi
