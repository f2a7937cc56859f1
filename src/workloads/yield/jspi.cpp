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
EM_JS(void, twintick_yield_launch, (void* call), {
  queueMicrotask(async () => {
    await _twintick_yield_call(call);
    _twintick_yield_end_call(call);
  });
});
// clang-format on

namespace twintick::workloads::yield {
namespace {

struct Call {
  State& state;
  std::function<void(State&)> benchmark;
  std::function<void()> done;
};

void count_awaits(State& state) {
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

}  // namespace

/// Listed in JSPI_EXPORTS, which wraps it in `WebAssembly.promising`.
extern "C" EMSCRIPTEN_KEEPALIVE void twintick_yield_call(Call* call) {
  call->benchmark(call->state);
}

extern "C" EMSCRIPTEN_KEEPALIVE void twintick_yield_end_call(Call* ended) {
  const std::unique_ptr<Call> call(ended);
  call->done();
}

void call_suspendably(State& state, const std::function<void(State&)>& benchmark) {
  std::function<void()> done = state.defer();
  if (!state.abandoned()) {
    twintick_yield_launch(new Call{state, benchmark, std::move(done)});
  }
}

void await_promises(State& state) {
  call_suspendably(state, count_awaits);
}

}  // namespace twintick::workloads::yield
