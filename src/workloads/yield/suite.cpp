#include <twintick/twintick.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>

#include "model/concat.h"
#include "workloads/yield/classic_contract.h"
#include "workloads/yield/event_loop.h"
#include "workloads/yield/jspi.h"
#include "workloads/yield/kinds.h"

namespace twintick::workloads::yield {
namespace {

/// A family of rows, named yield/NAME/PROCS/THREADS.
struct Kind {
  const char* name;
  Outcome (*run)(State&, const Load&);
  /// Unparking a thread and ending it cost a few operations; with this many they stay a small
  /// share.
  std::uint64_t min_ops_each;
  Variant on_one_processor = Variant::Plain;
  Variant on_several = Variant::Threads;
  /// An iteration is an operation of every thread, and its time that of all processors together.
  bool in_step = false;
};

// A kind that wasm lacks is given the plain variant, which says why, and declares no threads: a
// wasm module would start a Worker for each.
constexpr Kind coroutine{"coroutine", run_coroutines, 256};
constexpr Kind fiber{"fiber", run_fibers, 128, Variant::Asyncify, Variant::Plain};
constexpr Kind fiber_jspi{"fiber_jspi", run_fibers, 128, Variant::Jspi, Variant::Plain};
constexpr Kind os_thread{"os_thread", run_os_threads, 64, Variant::Plain, Variant::Plain};
constexpr Kind cycle{"cycle", run_cycle, 128};
constexpr Kind churn{"churn", run_churn, 256};
constexpr Kind transfer{
    .name = "transfer", .run = run_transfer, .min_ops_each = 16, .in_step = true};

/// Waking a sleeping processor takes up to about 100 µs.
constexpr double min_seconds_on_several = 0.006;

void measure(const Kind& kind, State& state) {
  Load load;
  load.processors = static_cast<std::size_t>(state.param(0));
  load.threads = static_cast<std::size_t>(state.param(1));
  const std::size_t sharers = kind.in_step ? 1 : load.threads;
  load.ops_each = std::max(kind.min_ops_each, (state.iterations() + sharers - 1) / sharers);
  load.core_each = true;
  if (const Outcome outcome = kind.run(state, load)) {
    state.completed(outcome->iterations.value_or(outcome->total));
    state.shared_by(kind.in_step ? 1 : static_cast<int>(load.processors));
    state.checksum((outcome->total << 32U | outcome->fewest << 16U | outcome->most) +
                   outcome->digest);
  }
}

/// The plain variant lists the rows, and cannot speak for those that run in another.
const char* why_absent(const Kind& kind, Variant variant) {
  if (variant != Variant::Plain) {
    return "";
  }
  return kind.run == run_fibers       ? why_no_fibers
         : kind.run == run_os_threads ? why_no_os_threads
                                      : "";
}

void add_row(const Kind& kind, int processors, int threads, Listing listing) {
  std::function<void(State&)> function = [&kind](State& state) { measure(kind, state); };
  if (kind.on_one_processor == Variant::Jspi) {
    function = [function](State& state) { call_suspendably(state, function); };
  }
  const Variant variant = processors == 1 ? kind.on_one_processor : kind.on_several;
  Benchmark& row = add(std::string("yield/") + kind.name, function)
                       .param_set({processors, threads})
                       .listing(listing)
                       .needs(variant)
                       .skip(why_absent(kind, variant))
                       .own_threads(kind.on_several == Variant::Threads ? processors - 1 : 0)
                       .checksum_iterations(kind.min_ops_each);
  if (processors > 1) {
    row.min_time(min_seconds_on_several);
  }
}

/// What `classic` adds to a kind.
struct ClassicKind {
  const Kind& kind;
  const char* plural;
  std::int64_t max_threads;
};

constexpr ClassicKind coroutines{coroutine, "coroutines", max_coroutines};
constexpr ClassicKind fibers{fiber, "fibers", max_fibers};
constexpr ClassicKind os_threads{os_thread, "OS threads", max_os_threads};

void run_classic(const ClassicKind& classic, State& state) {
  if (state.param(Threads) > classic.max_threads) {
    state.skip(model::concat(state.param(Threads), " ", classic.plural, " are past the limit of ",
                             classic.max_threads, "; use fewer"));
    return;
  }
  Load load;
  load.processors = static_cast<std::size_t>(state.param(Processors));
  load.threads = static_cast<std::size_t>(state.param(Threads));
  load.ops_each = static_cast<std::uint64_t>(state.param(YieldsEach));
  if (load.ops_each == 0) {
    load.duration = std::chrono::nanoseconds(state.param(DurationNs));
  }
  if (const Outcome outcome = classic.kind.run(state, load)) {
    state.completed(outcome->total);
    state.counter(fewest_yields_counter, static_cast<double>(outcome->fewest));
    state.counter(most_yields_counter, static_cast<double>(outcome->most));
  }
}

void add_classic(const char* name, const ClassicKind& classic, Variant variant) {
  add(name, [&classic](State& state) { run_classic(classic, state); })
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

void add_scheduling_rows(const Kind& kind, std::initializer_list<int> processor_counts) {
  for (const int processors : processor_counts) {
    for (const int threads : {10, 100, 1'000}) {
      const bool usual = processors == 2 && threads == 100;
      add_row(kind, processors, threads, usual ? Listing::Default : Listing::Sweep);
    }
  }
}

void add_event_loop_row(const std::string& name, Turn turn, Listing listing) {
  add("yield/event_loop/" + name, [turn](State& state) { yield_to_event_loop(state, turn); })
      .listing(listing)
      .skip(why_no_turn(turn))
      .checksum_iterations(3);
}

TWINTICK_REGISTER {
  add_rows(coroutine, 2, 10'000);
  add_rows(fiber, 2, 1'000);
  for (const int threads : {2, 10, 100}) {
    add_row(fiber_jspi, 1, threads, Listing::Sweep);
  }
  add_rows(os_thread, 1, 100);

  add_scheduling_rows(cycle, {1, 2, 4});
  add_scheduling_rows(churn, {1, 2, 4});
  add_scheduling_rows(transfer, {2, 4});

  add_event_loop_row("microtask", Turn::Microtask, Listing::Default);
  add_event_loop_row("message_channel", Turn::MessageChannel, Listing::Default);
  add_event_loop_row("set_timeout", Turn::SetTimeout, Listing::Default);
  add_event_loop_row("scheduler_yield", Turn::SchedulerYield, Listing::Sweep);
  add_event_loop_row("set_immediate", Turn::SetImmediate, Listing::Sweep);
  add("yield/jspi", await_promises).needs(Variant::Jspi).checksum_iterations(100);

  add_classic(classic_coroutine, coroutines, coroutine.on_one_processor);
  add_classic(classic_parallel_coroutine, coroutines, coroutine.on_several);
  add_classic(classic_fiber, fibers, fiber.on_one_processor);
  add_classic(classic_parallel_fiber, fibers, fiber.on_several);
  add_classic(classic_os_thread, os_threads, os_thread.on_one_processor);
}

}  // namespace
}  // namespace twintick::workloads::yield
