#include <twintick/twintick.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "model/concat.h"
#include "workloads/yield/classic_contract.h"
#include "workloads/yield/event_loop.h"
#include "workloads/yield/jspi.h"
#include "workloads/yield/kinds.h"

namespace twintick::workloads::yield {
namespace {

struct Kind {
  const char* name;
  const char* plural;
  Outcome (*run)(State&, const Load&);
  std::int64_t max_threads;
  /// Unparking a thread and ending it cost a few yields; with this many they stay a small share.
  std::uint64_t min_yields_each;
  Variant on_one_processor;
  Variant on_several;
};

// A kind that wasm lacks is given the plain variant, which says why, and declares no threads: a
// wasm module would start a Worker for each.
constexpr Kind coroutine{"coroutine", "coroutines",   run_coroutines,  max_coroutines,
                         256,         Variant::Plain, Variant::Threads};
constexpr Kind fiber{"fiber", "fibers",          run_fibers,    max_fibers,
                     128,     Variant::Asyncify, Variant::Plain};
constexpr Kind os_thread{"os_thread", "OS threads",   run_os_threads, max_os_threads,
                         64,          Variant::Plain, Variant::Plain};

/// Waking a sleeping processor takes up to about 100 µs.
constexpr double min_seconds_on_several = 0.006;

void measure(const Kind& kind, State& state) {
  Load load;
  load.processors = static_cast<std::size_t>(state.param(0));
  load.threads = static_cast<std::size_t>(state.param(1));
  load.yields_each =
      std::max(kind.min_yields_each, (state.iterations() + load.threads - 1) / load.threads);
  load.core_each = true;
  if (const Outcome outcome = kind.run(state, load)) {
    state.completed(outcome->total);
    state.shared_by(static_cast<int>(load.processors));
    state.checksum(outcome->total << 32U | outcome->fewest << 16U | outcome->most);
  }
}

void add_row(const Kind& kind, int processors, int threads, Listing listing) {
  Benchmark& row =
      add(std::string("yield/") + kind.name, [&kind](State& state) { measure(kind, state); })
          .param_set({processors, threads})
          .listing(listing)
          .needs(processors == 1 ? kind.on_one_processor : kind.on_several)
          .own_threads(kind.on_several == Variant::Threads ? processors - 1 : 0)
          .checksum_iterations(kind.min_yields_each * static_cast<std::uint64_t>(threads));
  if (processors > 1) {
    row.min_time(min_seconds_on_several);
  }
}

void run_classic(const Kind& kind, State& state) {
  if (state.param(Threads) > kind.max_threads) {
    state.skip(model::concat(state.param(Threads), " ", kind.plural, " are past the limit of ",
                             kind.max_threads, "; use fewer"));
    return;
  }
  Load load;
  load.processors = static_cast<std::size_t>(state.param(Processors));
  load.threads = static_cast<std::size_t>(state.param(Threads));
  load.yields_each = static_cast<std::uint64_t>(state.param(YieldsEach));
  if (load.yields_each == 0) {
    load.duration = std::chrono::nanoseconds(state.param(DurationNs));
  }
  if (const Outcome outcome = kind.run(state, load)) {
    state.completed(outcome->total);
    state.counter(fewest_yields_counter, static_cast<double>(outcome->fewest));
    state.counter(most_yields_counter, static_cast<double>(outcome->most));
  }
}

void add_classic(const char* name, const Kind& kind, Variant variant) {
  add(name, [&kind](State& state) { run_classic(kind, state); })
      .listing(Listing::Hidden)
      .needs(variant);
}

void add_rows(const Kind& kind, int most_default_processors, int most_threads) {
  for (const int processors : {1, 2, 4}) {
    for (const int threads : {1, 2, 10, 100, 1'000, 10'000}) {
      const bool usual = threads == 100 && processors <= most_default_processors;
      const bool swept = processors == 1 || (threads >= 10 && threads <= 1'000);
      if (swept && threads <= most_threads) {
        add_row(kind, processors, threads, usual ? Listing::Default : Listing::Sweep);
      }
    }
  }
}

void add_event_loop_row(const std::string& name, Turn turn, Listing listing) {
  add("yield/event_loop/" + name, [turn](State& state) { yield_to_event_loop(state, turn); })
      .listing(listing)
      .checksum_iterations(3);
}

TWINTICK_REGISTER {
  add_rows(coroutine, 2, 10'000);
  add_rows(fiber, 2, 1'000);
  add_rows(os_thread, 1, 100);

  add_event_loop_row("microtask", Turn::Microtask, Listing::Default);
  add_event_loop_row("message_channel", Turn::MessageChannel, Listing::Default);
  add_event_loop_row("set_timeout", Turn::SetTimeout, Listing::Default);
  add_event_loop_row("scheduler_yield", Turn::SchedulerYield, Listing::Sweep);
  add_event_loop_row("set_immediate", Turn::SetImmediate, Listing::Sweep);
  add("yield/jspi", await_promises).needs(Variant::Jspi).checksum_iterations(100);

  add_classic(classic_coroutine, coroutine, coroutine.on_one_processor);
  add_classic(classic_parallel_coroutine, coroutine, coroutine.on_several);
  add_classic(classic_fiber, fiber, fiber.on_one_processor);
  add_classic(classic_parallel_fiber, fiber, fiber.on_several);
  add_classic(classic_os_thread, os_thread, os_thread.on_one_processor);
}

}  // namespace
}  // namespace twintick::workloads::yield
