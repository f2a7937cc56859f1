#include "core/explain/explanation.h"

#include <algorithm>
#include <cmath>

#include "core/explain/findings.h"
#include "core/explain/rows.h"
#include "text/format.h"

namespace twintick::explain {
namespace {

/// With fewer, a share could be off by twenty points.
constexpr double least_samples = 25;
/// Below this ratio, a gap is no more than what compilers and layout make of the same code.
constexpr double least_explained_ratio = 1.15;

ProfiledColumn profiled_column(const model::Target& target, const analysis::Cell& cell) {
  ProfiledColumn column{.target = &target, .cell = &cell, .ns = cell.summary.value().time};
  const std::optional<model::Profile>& profile = cell.measurement->profile;
  if (!profile) {
    column.reason = "it was only timed; a remote browser has no profiler that twintick can reach";
    return column;
  }
  for (const model::ProfiledStack& stack : profile->stacks) {
    column.samples += stack.samples;
  }
  if (!profile->reason.empty()) {
    column.reason = profile->reason;
  } else if (column.samples < least_samples) {
    column.reason = text::format(
        "only {} samples fell into the timed loop; it needs more iterations, or more work between "
        "its pauses",
        column.samples);
  } else {
    column.profile = &*profile;
  }
  return column;
}

const std::string& engine_of(const model::Target& target) {
  return target.runs_on.empty() ? target.name : target.runs_on;
}

std::optional<Gap> gap_between(const Explanation& explanation, std::size_t one, std::size_t other) {
  const bool one_is_slow = explanation.columns[one].ns >= explanation.columns[other].ns;
  Gap gap{one_is_slow ? one : other, one_is_slow ? other : one};
  const ProfiledColumn& slow = explanation.columns[gap.slow];
  const ProfiledColumn& fast = explanation.columns[gap.fast];
  const auto ratio = analysis::ratio_between(
      *slow.cell, *fast.cell, analysis::sampled_in_lock_step(*slow.target, *fast.target));
  if (!ratio) {
    return std::nullopt;
  }
  gap.ratio = *ratio;
  gap.ns = slow.ns - fast.ns;
  gap.alike = ratio->value < least_explained_ratio || slow.ns < least_explained_ratio * fast.ns;
  if (!gap.alike) {
    gap.findings = find_causes(explanation, gap);
  }
  return gap;
}

/// Each column is set against the baseline's build on its target, and against the baseline's
/// target in its build.
void find_gaps(Explanation& explanation, const model::Target* baseline) {
  const std::vector<ProfiledColumn>& columns = explanation.columns;
  std::vector<std::size_t> profiled;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (columns[column].profile != nullptr) {
      profiled.push_back(column);
    }
  }
  const auto is_baseline = [&](std::size_t column) { return columns[column].target == baseline; };
  if (!profiled.empty() && std::ranges::none_of(profiled, is_baseline)) {
    baseline = columns[profiled.front()].target;
  }
  for (const std::size_t column : profiled) {
    for (const std::size_t reference : profiled) {
      const model::Target& own = *columns[column].target;
      const model::Target& other = *columns[reference].target;
      const bool builds = engine_of(other) == engine_of(own) && other.build == baseline->build;
      const bool targets = other.build == own.build && engine_of(other) == engine_of(*baseline);
      const auto gap = column != reference && (builds || targets)
                           ? gap_between(explanation, column, reference)
                           : std::nullopt;
      if (gap) {
        explanation.gaps.push_back(*gap);
      }
    }
  }
  std::ranges::stable_sort(explanation.gaps, std::greater(), [&](const Gap& gap) {
    return std::pair(columns[gap.slow].target->build != columns[gap.fast].target->build,
                     gap.ratio.value);
  });
}

void order_rows(Explanation& explanation) {
  std::vector<double> weights;
  for (const FunctionRow& row : explanation.rows) {
    const double most_ns = std::ranges::max(row.parts, {}, &Part::ns).ns;
    if (most_ns > 0) {
      explanation.order.push_back(weights.size());
    }
    weights.push_back(explanation.gaps.empty() ? most_ns : explanation.gaps.front().ns_in(row));
  }
  std::ranges::stable_sort(explanation.order, std::greater(),
                           [&](std::size_t row) { return weights[row]; });
}

void mark_causes(Explanation& explanation) {
  for (const Gap& gap : explanation.gaps) {
    for (const Finding& finding : gap.findings) {
      for (const std::size_t row : finding.rows) {
        model::Cause& cause = explanation.rows[row].parts[gap.slow].cause;
        cause = cause == model::Cause::None ? finding.cause : cause;
      }
    }
  }
}

}  // namespace

bool has_profiles(const model::Results& results) {
  return std::ranges::any_of(results.measurements, [](const model::Measurement& each) {
    return each.profile.has_value();
  });
}

std::vector<Explanation> explain(const analysis::Analysis& analysis) {
  const model::Results& results = *analysis.results;
  std::vector<Explanation> explanations;
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    Explanation explanation{&results.benchmarks[row]};
    bool asked = false;
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      if (const analysis::Cell& cell = analysis.cells(row, column); cell.summary) {
        explanation.columns.push_back(profiled_column(results.targets[column], cell));
        asked = asked || cell.measurement->profile;
      }
    }
    if (asked) {
      attribute(explanation);
      find_gaps(explanation, &results.targets[analysis.baseline]);
      mark_causes(explanation);
      order_rows(explanation);
      explanations.push_back(std::move(explanation));
    }
  }
  return explanations;
}

}  // namespace twintick::explain
