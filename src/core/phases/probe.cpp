#include "core/phases/probe.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/analysis/summary.h"
#include "model/limits.h"
#include "model/memory.h"

namespace twintick::phases {
namespace {

using analysis::Count;
using analysis::least_rare_share;
using analysis::Spikes;

/// Parts are finer than any column's batches, or work that comes once in each would look even here
/// and not there. Twenty steps of a clock keep its rounding from passing for a spike.
constexpr double part_ns = 0.3e6;
constexpr double least_clock_steps = 20;
constexpr std::uint64_t least_parts = 6;
constexpr std::uint64_t most_parts = 16'384;
/// A call is planned by its ordinary iterations, unless the round has shown that the others would
/// make it longer by more than this.
constexpr double most_lengthening = 4;
/// A function may count with an `int`.
constexpr double most_iterations = 2e9;

/// A busy neighbour on the same core makes parts up to twice as slow, and has skewed a call by 6%.
constexpr double least_skew = 0.09;

/// A repeat stops after so many spikes, which keeps it short where they are many.
constexpr std::size_t spikes_to_repeat = 24;
/// An engine compiles at the same iterations of every fresh process. So these parts of a repeat do
/// not count, and it has twice as many after them.
constexpr std::size_t cold_parts = 64;
/// Of the spikes of the quieter of two calls, this share has to be in the other at the same places.
constexpr double recurring_share = 0.7;
constexpr int most_repeats = 2;

/// A whole call shows no spikes, only that it is slower than short ones, time after time.
constexpr double slower_in_the_long_run = 1.1;
constexpr double short_calls_ns = 40e6;
/// A cost that has risen by this since the calibration's long call grows with the count.
constexpr double still_growing = 1.5;

/// Four gaps show a period, if most of them agree.
constexpr std::size_t least_spikes_for_period = 5;
constexpr double agreeing_gaps = 0.7;
constexpr double gap_tolerance = 0.03;

/// One period too many or too few then moves a round by an eighth, at half the time.
constexpr double least_periods = 4;
/// A whole call starts with its first iteration, which may or may not be a heavy one.
constexpr double least_periods_of_call = 12.5;
constexpr double least_span_ns = 100e6;
/// Two batches of the usual length, of which one can then do without the heavy iteration.
constexpr double least_named_period_ns = 2e6;
/// Without a period, so many spikes make a span's figure good to a tenth of their share.
constexpr double enough_spikes = 128;
constexpr double most_span_ns = 1.5e9;
constexpr double most_survey_ns = 3e9;
/// A span has to fit every column, wasm32 included, while a vector holds two of its sizes.
constexpr double most_growth_bytes = 256.0 * model::bytes_per_mib;
constexpr double least_growth_bytes = 32.0 * model::bytes_per_mib;

std::uint64_t as_count(double iterations) {
  return static_cast<std::uint64_t>(std::clamp(std::round(iterations), 1.0, most_iterations));
}

/// A time that the benchmark gives has nothing to do with the processor's.
std::vector<model::Sample> samples_of(const model::Round& round) {
  std::vector<model::Sample> samples = round.samples;
  for (model::Sample& sample : samples) {
    sample.cpu_ns = round.manual_time ? std::nullopt : sample.cpu_ns;
  }
  return samples;
}

double median_time(std::span<const model::Sample> samples) {
  std::vector<double> times;
  for (const model::Sample& sample : samples) {
    times.push_back(counted_ns(sample, Count::Busy) / static_cast<double>(sample.iterations));
  }
  return analysis::median(std::move(times));
}

/// Where the machine takes time away, it takes as much from many short calls as from a long one.
bool is_slower(std::span<const model::Sample> long_call, const model::Round& short_calls) {
  return median_time(long_call) > slower_in_the_long_run * median_time(short_calls.samples) ||
         long_call.front().ns_per_iteration() >
             slower_in_the_long_run * average_of(short_calls, analysis::Average::Mean);
}

/// Of all that the round has timed but its first call, which may hold one-time work of any length.
double mean_time(const model::Round& round) {
  double total_ns = 0;
  double iterations = 0;
  for (const auto batches :
       {std::span(round.warmup).subspan(round.warmup.empty() ? 0 : 1), std::span(round.samples)}) {
    for (const model::Sample& batch : batches) {
      total_ns += batch.elapsed_ns;
      iterations += static_cast<double>(batch.iterations);
    }
  }
  return total_ns / iterations;
}

double tall_share(const Spikes& spikes) {
  return spikes.total_ns() > 0 ? spikes.tall().excess_ns() / spikes.total_ns() : 0;
}

/// From 1 on, the median of ordinary batches may be wrong.
double suspicion(const Spikes& spikes) {
  return std::max(tall_share(spikes) / least_rare_share, spikes.skew() / least_skew);
}

/// A burst of heavy iterations that fills several parts is at the first of them.
std::vector<std::size_t> places_that_matter(const Spikes& spikes) {
  std::vector<std::size_t> starts;
  std::optional<std::size_t> before;
  for (const std::size_t place :
       spikes.heaviest(std::min(least_rare_share * spikes.total_ns(), spikes.excess_ns() / 2))) {
    if (std::exchange(before, place) != place - 1) {
      starts.push_back(place);
    }
  }
  return starts;
}

/// In parts; 0 if the places are not evenly spaced over a call of so many.
double period_of(const std::vector<std::size_t>& places, std::size_t parts) {
  if (places.size() < least_spikes_for_period) {
    return 0;
  }
  std::vector<double> gaps;
  for (std::size_t next = 1; next < places.size(); ++next) {
    gaps.push_back(static_cast<double>(places[next] - places[next - 1]));
  }
  const auto all = static_cast<double>(gaps.size());
  const double usual = analysis::median(gaps);
  std::erase_if(gaps,
                [&](double gap) { return std::abs(gap - usual) > 1 + gap_tolerance * usual; });
  const bool even = static_cast<double>(gaps.size()) >= agreeing_gaps * all &&
                    2 * usual * (all + 1) >= static_cast<double>(parts);
  return even ? analysis::mean(gaps) : 0;
}

}  // namespace

bool are_alike(const RareWork& one, const RareWork& other) {
  return std::abs(one.period - other.period) <= gap_tolerance * std::max(one.period, other.period);
}

model::Span span_for(const RareWork& work, std::uint64_t settling, double iteration_ns,
                     bool one_sample) {
  if (work.period == 0) {
    return {settling, work.iterations};
  }
  // From halfway between two heavy iterations, a period that is a little off holds as many.
  const double halfway = work.first + work.period / 2;
  const double start =
      halfway + std::ceil((static_cast<double>(settling) - halfway) / work.period) * work.period;
  const double periods =
      std::max(std::ceil(least_span_ns / std::max(work.period_ns, work.period * iteration_ns)),
               one_sample ? least_periods_of_call : least_periods);
  return {.settling = as_count(start),
          .iterations = as_count(work.period * periods),
          .largest_batch = work.period_ns >= least_named_period_ns ? as_count(work.period / 2) : 0};
}

Probe::Probe(const session::Entry& entry, double length_ns)
    : calibration_(entry.choices.calibration),
      usual_batch_(entry.choices.iterations),
      iteration_ns_(entry.iteration_ns()) {
  const model::Round& round = entry.measurement.rounds.back();
  if (round.sliced) {
    settling_ = entry.choices.settling;
  } else {
    shape_ = entry.choices.count_is_fixed ? Shape::FixedCalls : Shape::OneCall;
  }
  short_calls_.samples = samples_of(round);
  peak_before_bytes_ = round.peak_memory_bytes;
  if (round.once || iteration_ns_ <= 0) {
    return;
  }
  if (const double short_ns = median_time(short_calls_.samples);
      calibration_.count_dependent && calibration_.long_ns > short_ns && short_ns > 0) {
    iteration_ns_ *= calibration_.long_ns / short_ns;
  }
  // A shorter call has as many parts, which are what makes a period precise.
  const double shortening =
      round.manual_time ? 1 : std::max(mean_time(round) / iteration_ns_ / most_lengthening, 1.0);
  const double shortest_ns =
      std::max(part_ns / shortening, least_clock_steps * round.clock_step_ns);
  const std::uint64_t unit = shape_ == Shape::Slices ? 1 : usual_batch_;
  part_ = unit * as_count(std::ceil(shortest_ns / (iteration_ns_ * static_cast<double>(unit))));
  const double wanted = length_ns / iteration_ns_ / shortening;
  plan(Step::Look, as_count(std::max(wanted - static_cast<double>(settling_), wanted / 2)));
}

// Batches too long to be looked at in parts hold their rare work already.
void Probe::plan(Step step, std::uint64_t iterations) {
  if (shape_ == Shape::FixedCalls) {
    iterations = std::min(iterations, usual_batch_ * model::max_calls_in_span);
  } else if (shape_ == Shape::Slices && step != Step::Repeat) {
    part_ = std::max(part_, iterations / most_parts);
  }
  iterations_ = iterations / part_ * part_;
  const std::uint64_t least = shape_ == Shape::OneCall ? 2 : least_parts;
  step_ = iterations_ >= least * part_ ? step : Step::Done;
  wants_fresh_process_ = step_ == Step::Repeat && shape_ != Shape::OneCall;
}

model::Procedure Probe::next_call() const {
  model::Procedure procedure{.raw = true, .calibration = calibration_, .probe = true};
  if (shape_ == Shape::Slices) {
    procedure.iterations = part_;
    procedure.span = {settling_, iterations_};
  } else if (shape_ == Shape::FixedCalls) {
    procedure.iterations = usual_batch_;
    procedure.samples = static_cast<std::uint32_t>(iterations_ / usual_batch_);
  } else {
    const double fitting = short_calls_ns / (iteration_ns_ * static_cast<double>(usual_batch_));
    procedure.iterations = step_ == Step::ShortCalls ? usual_batch_ : iterations_;
    procedure.samples =
        step_ == Step::ShortCalls ? static_cast<std::uint32_t>(std::clamp(fitting, 3.0, 100.0)) : 1;
  }
  return procedure;
}

void Probe::fail(const std::string& reason, bool retry) {
  arrived_.clear();
  if (step_ == Step::Look && retry && ++failures_ <= 2) {
    plan(Step::Look, iterations_ / 4);
  } else {
    step_ = Step::Done;
  }
  // What a survey was to refine still stands.
  if (done() && !found_) {
    failure_ = reason;
  }
}

Probe::Samples Probe::in_parts(const Samples& calls) const {
  const std::uint64_t each = part_ / usual_batch_;
  Samples parts(calls.size() / each, {.iterations = part_});
  for (std::size_t call = 0; call < parts.size() * each; ++call) {
    model::Sample& part = parts[call / each];
    part.elapsed_ns += calls[call].elapsed_ns;
    if (calls[call].cpu_ns) {
      part.cpu_ns = part.cpu_ns.value_or(0) + counted_ns(calls[call], Count::Busy);
    }
  }
  return parts;
}

void Probe::accept(const protocol::Reply& reply) {
  wants_fresh_process_ = false;
  if (reply.status != model::Status::Ok) {
    return fail(reply.message, reply.status == model::Status::Error);
  }
  std::ranges::copy(samples_of(reply.round), std::back_inserter(arrived_));
  if (!reply.done) {
    return;
  }
  Samples samples = std::exchange(arrived_, {});
  samples = shape_ == Shape::FixedCalls ? in_parts(samples) : samples;
  if (samples.empty()) {
    return fail("it gave no samples", false);
  }
  if (step_ == Step::Look || step_ == Step::Survey) {
    longest_ = samples;
    longest_iterations_ = iterations_;
    const double grown_bytes = static_cast<double>(reply.round.peak_memory_bytes.value_or(0)) -
                               static_cast<double>(peak_before_bytes_.value_or(0));
    bytes_per_iteration_ =
        grown_bytes > least_growth_bytes ? grown_bytes / static_cast<double>(iterations_) : 0;
  }
  if (step_ == Step::Survey) {
    conclude(found_.value_or(RareWork{}).follows_count);
  } else if (step_ == Step::Look && calibration_.count_dependent &&
             median_time(samples) > still_growing * calibration_.long_ns) {
    step_ = Step::Done;
  } else if (shape_ == Shape::OneCall) {
    judge_whole_call(samples);
  } else if (step_ == Step::Look) {
    judge_look(samples);
  } else {
    judge_repeat(samples);
  }
}

// CPU time is free of most of the machine's pauses, but misses work that waits.
void Probe::judge_look(const Samples& samples) {
  step_ = Step::Done;
  for (const Count count : {Count::Busy, Count::Elapsed}) {
    const Spikes spikes(samples, count);
    if (suspicion(spikes) < 1) {
      continue;
    }
    count_ = count;
    always_busy_spikes_ =
        count == Count::Busy && samples.back().cpu_ns && tall_share(spikes) >= least_rare_share;
    const std::vector<std::size_t> places = places_that_matter(spikes);
    const std::size_t parts =
        places.size() > spikes_to_repeat
            ? std::min(std::max(places[spikes_to_repeat], 3 * cold_parts), samples.size())
            : samples.size();
    latest_.assign(samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(parts));
    return plan(Step::Repeat, iterations_ * parts / samples.size());
  }
}

// An engine runs a fresh process's call in slow code, beside which a wait counts for less.
void Probe::judge_repeat(const Samples& samples) {
  const std::size_t cold = std::min({cold_parts, latest_.size() / 3, samples.size() / 3});
  const Spikes before{std::span(latest_).subspan(cold), count_};
  const Spikes now{std::span(samples).subspan(cold), count_};
  const double shared_ns = now.excess_shared_with(before);
  always_busy_spikes_ = always_busy_spikes_ && tall_share(now) >= least_rare_share;
  latest_ = samples;
  if (shared_ns > 0 &&
      shared_ns >= recurring_share * std::min(now.excess_ns(), before.excess_ns()) &&
      shared_ns >= least_rare_share / 2 * std::min(now.total_ns(), before.total_ns())) {
    conclude(true);
  } else if (++repeats_ < most_repeats && suspicion(now) >= 0.5) {
    plan(Step::Repeat, iterations_);
  } else if (always_busy_spikes_) {
    conclude(false);
  } else {
    step_ = Step::Done;
  }
}

// Long and short calls alternate, so that a change in the machine's speed reaches both.
void Probe::judge_whole_call(const Samples& samples) {
  (step_ == Step::ShortCalls ? short_calls_.samples : latest_) = samples;
  if (!is_slower(latest_, short_calls_)) {
    step_ = Step::Done;
  } else if (step_ != Step::ShortCalls) {
    step_ = Step::ShortCalls;
  } else if (repeats_++ < most_repeats) {
    step_ = Step::Repeat;
  } else {
    conclude(false);
  }
}

// Now that there is rare work, one longer call may be spent on finding its period, or on showing
// that a span of that length can be run.
void Probe::conclude(bool follows_count) {
  const Spikes spikes(longest_, count_);
  const std::vector<std::size_t> places = places_that_matter(spikes);
  const auto tried = static_cast<double>(longest_iterations_);
  RareWork& work =
      found_.emplace(RareWork{.follows_count = follows_count, .grows = bytes_per_iteration_ > 0});
  if (follows_count && !places.empty()) {
    const double part = tried / static_cast<double>(longest_.size());
    work.period = period_of(places, longest_.size()) * part;
    work.first =
        static_cast<double>(settling_) + (static_cast<double>(places.front()) + 0.5) * part;
  }
  const double cost_ns =
      std::max(iteration_ns_, Spikes(longest_, Count::Elapsed).total_ns() / tried);
  work.period_ns = work.period * cost_ns;
  const auto seen = static_cast<double>(std::max<std::size_t>(places.size(), 1));
  const bool few = follows_count && places.size() < least_spikes_for_period;
  const double most =
      few ? std::max(most_survey_ns / cost_ns, 3 * tried) : std::max(most_span_ns / cost_ns, tried);
  double wanted = std::clamp(tried * enough_spikes / seen, least_span_ns / cost_ns, most);
  if (work.grows) {
    wanted = std::min(wanted, most_growth_bytes / bytes_per_iteration_);
  }
  work.iterations = as_count(std::min(wanted, tried));
  if (work.period == 0 && step_ != Step::Survey && wanted > 1.3 * tried) {
    plan(Step::Survey, as_count(wanted));
  } else {
    step_ = Step::Done;
  }
}

}  // namespace twintick::phases
