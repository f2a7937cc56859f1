#include "workloads/yield/jspi.h"

#include <emscripten/emscripten.h>

#include <cstdint>
#include <functional>
#include <memory>

#include "model/concat.h"

// clang-format off
EM_ASYNC_JS(int, twintick_yield_next, (int value), {
  return (value + 1) & 0xffff;
});

// A suspended call keeps its frames on the one C stack. So it starts in a microtask, when the
// benchmark's own frames are gone, and the runner goes on only after it has returned.
EM_JS(void, twintick_yield_launch_awaits, (void* call), {
  queueMicrotask(async () => {
    await _twintick_yield_awaits(call);
    _twintick_yield_end_awaits(call);
  });
});
// clang-format on

namespace twintick::workloads::yield {
namespace {

struct Call {
  State& state;
  std::function<void()> done;
};

}  // namespace

/// Listed in JSPI_EXPORTS, which wraps it in `WebAssembly.promising`.
extern "C" EMSCRIPTEN_KEEPALIVE void twintick_yield_awaits(Call* call) {
  State& state = call->state;
  int value = 0;
  for (auto _ : state) {
    value = twintick_yield_next(value);
  }
  const auto expected = static_cast<int>(state.iterations() & 0xffffU);
  if (value != expected) {
    state.fail(model::concat("the promises counted to ", value, " instead of ", expected));
  }
  state.checksum(static_cast<std::uint64_t>(value));
}

extern "C" EMSCRIPTEN_KEEPALIVE void twintick_yield_end_awaits(Call* ended) {
  const std::unique_ptr<Call> call(ended);
  call->done();
}

void await_promises(State& state) {
  std::function<void()> done = state.defer();
  if (!state.abandoned()) {
    twintick_yield_launch_awaits(new Call{state, std::move(done)});
  }
}

}  // namespace twintick::workloads::yield
