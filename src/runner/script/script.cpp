// The suite that stands for a benchmark written in JavaScript. portable/script/module.js is the
// other side. It starts a process for each of a script's benchmarks, so this has one row.

#include <emscripten.h>

#include <cstdint>
#include <functional>
#include <utility>

#include "twintick/twintick.h"

// clang-format off
EM_JS(bool, twintick_script_waits, (), { return Module["host"].script.waits; });
EM_JS(void, twintick_script_loop, (double count), { Module["host"].script.loop(count); });
EM_JS(double, twintick_script_bytes, (), { return Module["host"].script.bytes; });
EM_JS(bool, twintick_script_has_checksum, (), { return Module["host"].script.hasChecksum; });
EM_JS(void, twintick_script_check, (), { Module["host"].script.check(); });
// clang-format on

namespace twintick {
namespace {

State* call = nullptr;
std::function<void()> end_call;

void conclude(State& state) {
  state.stop();
  if (const double bytes = twintick_script_bytes(); bytes > 0) {
    state.bytes_per_iteration(bytes);
  }
  if (twintick_script_has_checksum() && state.checking()) {
    twintick_script_check();
  }
}

void run_script(State& state) {
  call = &state;
  if (twintick_script_waits()) {
    end_call = state.defer();
    const auto count = static_cast<double>(state.iterations());
    state.start();
    twintick_script_loop(count);
    return;
  }
  for (std::uint64_t count = state.first_slice(); count != 0; count = state.next_slice()) {
    twintick_script_loop(static_cast<double>(count));
  }
  conclude(state);
}

TWINTICK_BENCHMARK("script", run_script);

}  // namespace

extern "C" {

/// The last promise of a loop that waits has been fulfilled.
EMSCRIPTEN_KEEPALIVE void twintick_script_end() {
  conclude(*call);
  std::exchange(end_call, nullptr)();
}

EMSCRIPTEN_KEEPALIVE void twintick_script_pause() {
  call->pause();
}

EMSCRIPTEN_KEEPALIVE void twintick_script_resume() {
  call->resume();
}

EMSCRIPTEN_KEEPALIVE void twintick_script_whole_checksum(std::uint32_t high, std::uint32_t low) {
  call->checksum(std::uint64_t{high} << 32U | low);
}

EMSCRIPTEN_KEEPALIVE void twintick_script_floating_checksum(double value) {
  call->checksum(value);
}
}

}  // namespace twintick
