// The stage of `twintick explain` that follows the timing.

#include <algorithm>

#include "core/analysis/ratio.h"
#include "core/analysis/summary.h"
#include "core/explain/condense.h"
#include "core/schedule/schedule.h"

namespace twintick::schedule {
namespace {

/// Profilers take about two samples a millisecond, so that a share is good to about one point.
constexpr double profiled_ns = 1e9;
constexpr double quickly_profiled_ns = 0.3e9;
/// With pauses and set-up, as a multiple of that.
constexpr double most_busy_factor = 4;
constexpr double most_profiled_batches = 20'000;

}  // namespace

// After all timing and in a fresh process each, so that no profiler can show in a time.
void Schedule::plan_profiles() {
  round_ = round_.value_or(0) + 1;
  profiling_ = true;
  for (std::size_t row = 0; row < ledger_.rows().size(); ++row) {
    for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
      Entry& entry = ledger_.entry(row, column);
      if (!entry.live() || entry.measurement.rounds.empty() ||
          !setup_.columns[column].usual_of.empty()) {
        continue;
      }
      if (entry.measurement.rounds.front().manual_time) {
        entry.measurement.profile = {"the benchmark gives its own times, which no profile can see"};
        continue;
      }
      entry.round_seconds = 0;
      tasks_.push_back({Step::Profile, column, row});
      tasks_.push_back({Step::Close, column});
    }
  }
}

model::Procedure Schedule::profiling_procedure(const Entry& entry) const {
  model::Procedure procedure = setup_.plan.procedure;
  procedure.counters = false;
  procedure.allocations = false;
  procedure.profile = true;
  procedure.expected_ns = entry.expected_ns();
  procedure.calibration = entry.choices.calibration;
  const double timed_ns =
      analysis::time_of(entry.measurement.rounds) * static_cast<double>(entry.choices.iterations);
  const double batch_ns = std::max({timed_ns, entry.choices.batch_ns / most_busy_factor, 1.0});
  const double batches = (procedure.quick ? quickly_profiled_ns : profiled_ns) / batch_ns;
  procedure.samples = static_cast<std::uint32_t>(std::clamp(batches, 1.0, most_profiled_batches));
  if (const auto& spanning = entry.spanning) {
    procedure.span = spanning->span;
    if (!spanning->work.grows) {
      procedure.span->iterations *= std::max(*procedure.samples / entry.choices.samples, 1U);
    }
  }
  return procedure;
}

// The times stand, whatever happens here.
void Schedule::accept_profile(const Task& task, Outcome outcome) {
  Entry& entry = ledger_.entry(task.row, task.column);
  entry.round_seconds += outcome.seconds;
  std::optional<model::Profile>& profile = entry.measurement.profile;
  if (outcome.profile) {
    profile = explain::condense(std::move(*outcome.profile), setup_.plan.disassemble);
  } else if (outcome.kind == Outcome::Kind::TimedOut) {
    profile = {"profiling it timed out; give it a longer --timeout"};
  } else if (outcome.kind != Outcome::Kind::Ok) {
    profile = {"the profiled process ended: " + outcome.message};
  } else if (outcome.reply.status != model::Status::Ok) {
    profile = {"the profiled call ended early: " + outcome.reply.message};
  } else if (outcome.reply.done) {
    profile = {"this target has no profiler"};
  } else {
    return;
  }
  tasks_.pop_front();
}

void Schedule::fold_usual_columns(model::Results& results) const {
  for (const Column& column : setup_.columns) {
    if (column.usual_of.empty()) {
      continue;
    }
    const auto is_usual = [&](const model::Measurement& each) {
      return each.target == column.name;
    };
    for (model::Measurement& own : results.measurements) {
      const auto usual = std::ranges::find_if(results.measurements, [&](const auto& each) {
        return is_usual(each) && each.benchmark == own.benchmark;
      });
      if (own.target == column.usual_of && own.profile && usual != results.measurements.end()) {
        const auto ratio = analysis::paired_evidence(*usual, own).ratio();
        own.profile->usual_ratio = ratio ? std::optional(ratio->value) : std::nullopt;
      }
    }
    std::erase_if(results.measurements, is_usual);
    std::erase_if(results.targets, [&](const auto& each) { return each.name == column.name; });
  }
}

}  // namespace twintick::schedule
