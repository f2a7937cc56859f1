#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "model/input_error.h"
#include "text/format.h"
#include "workloads/classic.h"
#include "workloads/yield/classic_contract.h"

namespace twintick::workloads::yield {
namespace {

using classic::Job;
using classic::Value;

/// Positions in `Program::flags`.
enum FlagIndex : std::size_t { Nprocs, Nthreads, Duration, Iterations, Kind };

constexpr double default_seconds = 5;
/// Counts travel as JSON numbers, which are exact up to 2^53.
constexpr double max_total_yields = 1e15;

const char* benchmark_for(const std::string& kind, std::int64_t processors) {
  if (kind == "fiber") {
    return processors == 1 ? classic_fiber : classic_parallel_fiber;
  }
  if (kind == "os_thread") {
    return classic_os_thread;
  }
  return processors == 1 ? classic_coroutine : classic_parallel_coroutine;
}

double counter(const model::Round& round, const std::string& name) {
  const auto found = std::find_if(round.counters.begin(), round.counters.end(),
                                  [&](const model::Counter& each) { return each.name == name; });
  if (found == round.counters.end() || !found->value) {
    throw model::InputError(
        text::format("the yield suite did not report its {}; build the bundle again", name));
  }
  return *found->value;
}

std::string render(const model::Round& round, std::uint64_t processors, std::uint64_t threads) {
  const std::uint64_t total = round.samples.at(0).iterations;
  const double elapsed_ns = round.samples.at(0).elapsed_ns;
  const double ns_per_op = elapsed_ns / static_cast<double>(total);
  const double ns_per_op_and_processor = ns_per_op * static_cast<double>(processors);
  const auto timed = [&](double ns, bool as_rate) {
    return ns > 0 ? text::format("{:.2f}", as_rate ? 1e9 / ns : ns)
                  : std::string("unknown (the run was shorter than the clock's step)");
  };

  std::string lines = "Done\n";
  const auto add = [&](const char* label, const auto& value) {
    lines += text::format("{:<21}: {}\n", label, value);
  };
  add("Duration (ms)", text::format("{:.6f}", elapsed_ns / 1e6));
  add("Number of processors", processors);
  add("Number of threads", threads);
  add("Total Operations(ops)", total);
  add("Ops per second", timed(ns_per_op, true));
  add("ns per ops", timed(ns_per_op, false));
  add("Ops per threads", total / threads);
  add("Ops per procs", total / processors);
  add("Ops/sec/procs", timed(ns_per_op_and_processor, true));
  add("ns per ops/procs", timed(ns_per_op_and_processor, false));
  add("Fewest ops per thread", std::llround(counter(round, fewest_yields_counter)));
  add("Most ops per thread", std::llround(counter(round, most_yields_counter)));
  return lines;
}

Job make_job(const std::vector<Value>& values) {
  if (values[Duration].given && values[Iterations].given) {
    throw model::InputError("--duration and --iterations each end the run; give only one of them");
  }
  const std::int64_t processors = values[Nprocs].whole_or<std::int64_t>(1);
  const std::int64_t threads = values[Nthreads].whole_or<std::int64_t>(1);
  const std::int64_t yields_each = values[Iterations].whole_or<std::int64_t>(0);
  if (static_cast<double>(threads) * static_cast<double>(yields_each) > max_total_yields) {
    throw model::InputError(
        text::format("--nthreads times --iterations is past the limit of {:.0f} yields; lower one",
                     max_total_yields));
  }
  const double seconds = values[Duration].given ? values[Duration].number : default_seconds;
  const std::int64_t duration_ns = values[Iterations].given ? 0 : std::llround(seconds * 1e9);
  const std::string& kind = values[Kind].text;

  Job job;
  job.plan = classic::raw_plan({benchmark_for(kind, processors)}, 1, 1);
  job.plan.procedure.params = {processors, threads, yields_each, duration_ns};
  job.plan.procedure.own_threads =
      static_cast<std::uint32_t>(kind == "os_thread" ? threads : processors - 1);
  job.preamble = "Starting\n";
  job.ticker = true;
  job.render = [processors, threads](const model::Results& results) {
    return render(results.measurements.at(0).rounds.at(0), static_cast<std::uint64_t>(processors),
                  static_cast<std::uint64_t>(threads));
  };
  return job;
}

classic::Program program() {
  return {
      .suite = "yield",
      .description = "Threads that yield and count, as in Cforall's ready-queue benchmark",
      .flags = {{"-p,--nprocs", "Processors (default 1)", 1, max_processors, false, {}},
                {"-t,--nthreads", "Threads (default 1)", 1, max_coroutines, false, {}},
                {"-d,--duration", "Seconds to run for (default 5)", 1e-6, 86'400, true, {}},
                {"-i,--iterations", "Yields per thread, in place of a time", 1, 1e12, false, {}},
                {"--kind",
                 "What a thread is (default coroutine)",
                 0,
                 0,
                 false,
                 {"coroutine", "fiber", "os_thread"}}},
      .make_job = make_job,
  };
}

[[maybe_unused]] const bool added = classic::add(program());

}  // namespace
}  // namespace twintick::workloads::yield
