#include "core/analysis/warnings.h"

#include <algorithm>
#include <array>

#include "core/analysis/shape.h"

namespace twintick::analysis {
namespace {

constexpr auto texts = std::to_array<WarningText>({
    {"coarse_clock", "The clock steps so coarsely that batches are imprecise, or few.",
     "Let --iterations be calibrated, or raise it; in a browser, `twintick serve` gives a finer "
     "clock."},
    {"not_settled", "The time was still changing when warm-up ended.",
     "Run again on a quieter machine; under Node or Chromium, --no-liftoff as an engine flag skips "
     "the slow tier."},
    {"drift", "The time rose or fell steadily while it was measured.",
     "Look for state that builds up from call to call, and for a processor that throttles."},
    {"two_modes", "The times fall into two groups, and the median describes only one of them.",
     "Read the percentiles; the usual causes are garbage collection, a second code path, work that "
     "only some iterations do, and a shared core."},
    {"near_empty_loop", "The time is about that of the empty loop, so the work may be gone.",
     "Pass inputs and results through a barrier, or do more work in each iteration."},
    {"pause_cost", "The spans between pauses are so short that the time is largely the clock's.",
     "Prepare inputs before the loop, or do more work between pauses."},
    {"unoptimised", "The benchmark was compiled without optimisation.",
     "Build it with -O2 or -O3, or with CMAKE_BUILD_TYPE=Release."},
    {"busy_machine", "Other programs were using much of the machine.",
     "Trust paired ratios rather than times, or stop the other programs and run again."},
    {"tab_hidden", "Samples were taken in a hidden tab, which browsers slow down.",
     "Run again and keep the tab in view."},
    {"count_dependent",
     "The time per iteration depends on the count of iterations, which differs between targets.",
     "Make every iteration do the same work, or fix the batch with --iterations."},
    {"few_samples", "There are fewer than 10 samples, so the percentiles say little.",
     "Raise --samples or --rounds, or make an iteration shorter."},
    {"call_removed",
     "This costs no more than a benchmark that does less: the engine has removed the difference.",
     "Do not read it as the price of that work; to keep a call, make the callee too large to "
     "inline."},
    {"first_iteration", "The first iteration of a call takes a very different time from the rest.",
     "If it fills a cache or a table, move that before the loop. If the loop changes its own "
     "input, "
     "as sorting does, restore the input in each iteration."},
    {"reads_low", "The figure is too low: by itself, in one long call, the benchmark is slower.",
     "Look for state that keeps growing, or for inputs that repeat from call to call; leave the "
     "count open, and use the range-for loop."},
    {"reads_high", "The figure is too high: by itself, in one long call, the benchmark is faster.",
     "Move work that only the start of a call does before the loop; leave the count open, and use "
     "the range-for loop."},
    {"called_once",
     "The figure is too high for warm code: the function ran once, before the engine could "
     "optimise "
     "it.",
     "Leave the count open if the body can be repeated; under Node or Chromium, --no-liftoff as an "
     "engine flag skips the slow tier."},
    {"zero_baseline", "The baseline's time is zero, so there is no ratio.",
     "Give the benchmark work that the compiler must keep, or raise --iterations."},
    {"no_reference",
     "The benchmark of --relative-to has no time with these parameters here, so there is no ratio.",
     "Register it with the same parameters, or name one of its rows in full."},
    {"wasm_far_ahead", "WebAssembly is far faster than native here, so it may be doing less work.",
     "Check for long, unsigned long and size_t, which are half as wide under wasm (use uint64_t); "
     "for inputs that differ, such as files, variables and random distributions; and for work that "
     "only one compiler or standard library removes."},
    {"missing_input",
     "The benchmark looked for a file or a variable that this target was not given, so it may have "
     "done other work here.",
     "Name files with --data, and variables with --env."},
    {"different_machine", "The two sides ran on different processors or operating systems.",
     "Measure both on one machine, best with `twintick compare` on sources or bundles."},
    {"different_engine", "The two sides ran on different engines, versions or engine flags.",
     "Use one engine for both, unless the engine is what you are comparing."},
    {"different_compiler",
     "The two sides were built by different compilers, standard libraries or flags.",
     "Build both alike, unless the build is what you are comparing."},
    {"different_code", "The joined runs measured different source code.",
     "Measure one version everywhere, or use `twintick compare` to compare versions."},
    {"different_data", "The joined runs were given different data.",
     "Give every run the same --data."},
    {"different_sampling",
     "The two sides were sampled in different ways: one in slices of a long call, the other in a "
     "fresh call each time. That alone can change a figure.",
     "Build and measure both with this version of twintick, and time both loops in the same way."},
    {"checksum_not_compared",
     "The checksum is over another count of iterations than on other targets, so nothing shows "
     "that the work is the same.",
     "Give the benchmark a fixed count with checksum_iterations(n)."},
});
static_assert(texts.size() == static_cast<std::size_t>(Warning::ChecksumNotCompared) + 1);

/// One bad round or sample is the machine's doing, and the medians ignore it.
template <typename Items, typename Test>
bool most(const Items& items, Test test) {
  return 2 * static_cast<std::size_t>(std::ranges::count_if(items, test)) > items.size();
}

bool clock_is_coarse(const model::Round& round) {
  const double step_ns = round.clock_step_ns;
  // Slices keep their count for a whole call, even if the machine becomes twice as fast.
  const double least_ns = (round.sliced ? 50 : 100) * step_ns;
  // A span's time is the sum of its batches, however short those without the rare work are.
  if (is_spanned(round)) {
    return !round.manual_time && Spikes(round.samples, Count::Elapsed).total_ns() < 100 * step_ns;
  }
  const bool imprecise =
      most(round.samples, [&](const model::Sample& s) { return s.elapsed_ns < least_ns; });
  // Batches stretched to suit such a clock are precise, but fewer of them fit the time allowed.
  const bool stretched = step_ns >= 50e3 && most(round.samples, [&](const model::Sample& s) {
                           return s.iterations > 1 && s.elapsed_ns < 400 * step_ns;
                         });
  return !round.manual_time && (imprecise || (stretched && round.samples.size() < 20));
}

bool pauses_dominate(const model::Round& round, const model::Environment& environment) {
  return !round.manual_time && most(round.samples, [&](const model::Sample& sample) {
    const auto pauses = static_cast<double>(sample.pauses);
    return pauses > 0 && (pauses * environment.clock_read_ns.value_or(0) > sample.elapsed_ns / 5 ||
                          sample.elapsed_ns / (pauses + 1) < round.clock_step_ns);
  });
}

bool drifts(const model::Measurement& measurement) {
  std::vector<Trend> trends;
  trends.reserve(measurement.rounds.size());
  for (const model::Round& round : measurement.rounds) {
    trends.push_back(trend_of(times_of(round)));
  }
  return most(trends, [](Trend trend) { return trend == Trend::Rising; }) ||
         most(trends, [](Trend trend) { return trend == Trend::Falling; }) ||
         trend_of(round_averages(measurement, Average::Median)) != Trend::None;
}

/// Slices that still rise or fall were taken before the call had settled.
bool errs(const model::Round& round, model::Bias bias) {
  const Trend trend = bias == model::Bias::Low ? Trend::Rising : Trend::Falling;
  return !round.once &&
         (round.bias == bias || (round.sliced && trend_of(times_of(round)) == trend));
}

bool has_hidden_samples(const model::Round& round) {
  return std::ranges::any_of(round.samples, &model::Sample::hidden);
}

/// Both figures are from the fast end, where noise, which only adds time, matters least.
bool near_empty_loop(const Summary& summary, const model::Environment& environment) {
  constexpr double fastest_cycle_ns = 0.15;
  // A busy neighbour on the same core makes the empty loop itself 2.1 times as slow.
  constexpr double near = 2.3;
  return (summary.spanned ? summary.time : summary.p5) <
         std::max(near * environment.empty_loop_ns.value_or(0), fastest_cycle_ns);
}

/// What one side does not know is no difference.
bool differ(const std::string& one, const std::string& other) {
  return !one.empty() && !other.empty() && one != other;
}

std::vector<Warning> those_found(std::initializer_list<std::pair<Warning, bool>> checks) {
  std::vector<Warning> warnings;
  for (const auto& [warning, found] : checks) {
    if (found) {
      warnings.push_back(warning);
    }
  }
  return warnings;
}

}  // namespace

WarningText describe(Warning warning) {
  return texts.at(static_cast<std::size_t>(warning));
}

std::vector<Warning> warnings_of(const model::Benchmark& benchmark,
                                 const model::Environment& environment,
                                 const model::Measurement& measurement, const Summary& summary) {
  using model::Bias;
  using model::Round;
  const std::vector<Round>& rounds = measurement.rounds;
  const bool loop_is_timed = !benchmark.loop_only && !most(rounds, &Round::manual_time);
  const auto two_modes = [](const Round& round) { return has_two_modes(times_of(round)); };
  return those_found({
      {Warning::CoarseClock, most(rounds, clock_is_coarse)},
      {Warning::NotSettled, most(rounds, [](const Round& r) { return !r.settled; })},
      {Warning::Drift, drifts(measurement)},
      {Warning::TwoModes, !summary.spanned && most(rounds, two_modes)},
      {Warning::NearEmptyLoop, loop_is_timed && near_empty_loop(summary, environment)},
      {Warning::PauseCost,
       most(rounds, [&](const Round& r) { return pauses_dominate(r, environment); })},
      {Warning::Unoptimised, !measurement.optimised},
      {Warning::BusyMachine, environment.other_load.value_or(0) >= 0.4},
      {Warning::TabHidden, std::ranges::any_of(rounds, has_hidden_samples)},
      {Warning::CountDependent, most(rounds, &Round::count_dependent)},
      {Warning::FewSamples, summary.samples < 10},
      {Warning::FirstIteration, summary.first_iteration.has_value()},
      {Warning::ReadsLow, most(rounds, [](const Round& r) { return errs(r, Bias::Low); })},
      {Warning::ReadsHigh, most(rounds, [](const Round& r) { return errs(r, Bias::High); })},
      {Warning::CalledOnce,
       most(rounds, [](const Round& r) { return r.once && r.bias == Bias::High; })},
  });
}

bool clearly_exceeds(const Summary& dearer, const Summary& cheaper) {
  // The two were not measured at the same moment, so either end of the noise may speak for it.
  constexpr double clearly = 1.3;
  return dearer.p5 > clearly * cheaper.p5 || dearer.time > clearly * clearly * cheaper.time;
}

bool far_ahead(const Summary& wasm, const Summary& native) {
  // A busy spell can move the median of one side, but not its fast end too.
  constexpr double far = 0.6;
  return wasm.time < far * native.time && wasm.p5 < far * native.p5;
}

bool sampled_differently(const model::Target& one, const model::Measurement& its_measurement,
                         const model::Target& other, const model::Measurement& other_measurement) {
  return one.environment.sampling != other.environment.sampling ||
         its_measurement.rounds.front().sliced != other_measurement.rounds.front().sliced;
}

std::vector<Warning> differences_between(const model::Environment& old_side,
                                         const model::Environment& new_side) {
  const bool cores_differ = old_side.cores && new_side.cores && old_side.cores != new_side.cores;
  return those_found({
      {Warning::DifferentMachine,
       differ(old_side.cpu, new_side.cpu) || differ(old_side.os, new_side.os) || cores_differ},
      {Warning::DifferentEngine, differ(old_side.engine, new_side.engine) ||
                                     differ(old_side.engine_version, new_side.engine_version) ||
                                     old_side.engine_flags != new_side.engine_flags},
      {Warning::DifferentCompiler,
       differ(old_side.compiler, new_side.compiler) ||
           differ(old_side.standard_library, new_side.standard_library) ||
           differ(old_side.flags, new_side.flags)},
  });
}

}  // namespace twintick::analysis
