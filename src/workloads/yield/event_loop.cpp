#include "workloads/yield/event_loop.h"

#include <emscripten/emscripten.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "model/concat.h"

// Both functions take the value of a `Turn`.
// clang-format off
EM_JS(bool, twintick_yield_has_turn, (int kind), {
  const ways = [
    globalThis.queueMicrotask,
    globalThis.MessageChannel,
    globalThis.setTimeout,
    globalThis.scheduler?.yield,
    globalThis.setImmediate,
  ];
  return typeof ways[kind] == "function";
});

EM_JS(void, twintick_yield_take_turns, (int kind, void* chain), {
  let channel;
  let turns = 0;
  const ask = [
    () => queueMicrotask(turn),
    () => channel.port2.postMessage(0),
    () => setTimeout(turn, 0),
    () => globalThis.scheduler.yield().then(turn),
    () => globalThis.setImmediate(turn),
  ][kind];
  function turn() {
    turns++;
    if (_twintick_yield_turn(chain)) {
      ask();
    } else {
      channel?.port1.close();
      channel?.port2.close();
      _twintick_yield_end_turns(chain, turns);
    }
  }
  if (kind == 1) {
    channel = new MessageChannel();
    channel.port1.onmessage = turn;
  }
  ask();
});
// clang-format on

namespace twintick::workloads::yield {
namespace {

constexpr std::array names{"queueMicrotask", "MessageChannel", "setTimeout", "scheduler.yield",
                           "setImmediate"};

/// Browsers delay `setTimeout(0)` by 4 ms only once timers are nested more than five deep. These
/// first turns are not timed, so a batch of any length gives the steady figure.
constexpr std::uint64_t lead_in_turns = 7;

/// Lives from the benchmark's call to its last turn.
struct Chain {
  State& state;
  std::function<void()> done;
  std::uint64_t last_turn;
  std::uint64_t turns = 0;
};

}  // namespace

/// True if there is to be another.
extern "C" EMSCRIPTEN_KEEPALIVE bool twintick_yield_turn(Chain* chain) {
  if (++chain->turns == lead_in_turns) {
    chain->state.start();
  }
  if (chain->turns < chain->last_turn) {
    return true;
  }
  chain->state.stop();
  return false;
}

extern "C" EMSCRIPTEN_KEEPALIVE void twintick_yield_end_turns(Chain* ended, double turns_given) {
  const std::unique_ptr<Chain> chain(ended);
  const auto turns = static_cast<std::uint64_t>(turns_given);
  if (turns != chain->last_turn) {
    chain->state.fail(
        model::concat("the event loop gave ", turns, " turns instead of ", chain->last_turn));
  }
  chain->state.checksum(turns - lead_in_turns);
  chain->done();
}

std::string why_no_turn(Turn turn) {
  return twintick_yield_has_turn(static_cast<int>(turn))
             ? ""
             : model::concat("this engine has no ", names[static_cast<std::size_t>(turn)]);
}

void yield_to_event_loop(State& state, Turn turn) {
  std::function<void()> done = state.defer();
  if (!state.abandoned()) {
    twintick_yield_take_turns(
        static_cast<int>(turn),
        new Chain{state, std::move(done), lead_in_turns + state.iterations()});
  }
}

}  // namespace twintick::workloads::yield
