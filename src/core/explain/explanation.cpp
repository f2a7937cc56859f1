#include "core/explain/explanation.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/reference.h"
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
  ProfiledColumn column{
      .name = target.name, .target = &target, .cell = &cell, .ns = cell.summary.value().time};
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

/// Against a reference it is the ratio that the table of times has.
std::optional<analysis::Ratio> ratio_of(const ProfiledColumn& slow, const ProfiledColumn& fast) {
  if (slow.is_reference == fast.is_reference) {
    return analysis::ratio_between(*slow.cell, *fast.cell,
                                   analysis::sampled_in_lock_step(*slow.target, *fast.target));
  }
  std::optional<analysis::Ratio> ratio = (slow.is_reference ? fast : slow).cell->ratio;
  if (ratio && slow.is_reference) {
    if (ratio->value <= 0 || (ratio->interval && ratio->interval->low <= 0)) {
      return std::nullopt;
    }
    ratio->value = 1 / ratio->value;
    if (ratio->interval) {
      ratio->interval = {1 / ratio->interval->high, 1 / ratio->interval->low};
    }
  }
  return ratio;
}

void add_gap(Explanation& explanation, std::size_t one, std::size_t other) {
  if (explanation.columns[one].ns < explanation.columns[other].ns) {
    std::swap(one, other);
  }
  const ProfiledColumn& slow = explanation.columns[one];
  const ProfiledColumn& fast = explanation.columns[other];
  if (const auto ratio = ratio_of(slow, fast)) {
    Gap gap{side_of(explanation, one, other), side_of(explanation, other, one), *ratio,
            slow.ns - fast.ns};
    gap.alike = ratio->value < least_explained_ratio || slow.ns < least_explained_ratio * fast.ns;
    if (!gap.alike) {
      find_causes(explanation, gap);
    }
    explanation.gaps.push_back(std::move(gap));
  }
}

/// Each column is set against the baseline's build on its target, and against the baseline's
/// target in its build. With a reference, it is set against that alone.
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
  const bool has_reference = std::ranges::any_of(columns, &ProfiledColumn::is_reference);
  for (const std::size_t column : profiled) {
    for (const std::size_t reference : profiled) {
      const model::Target& own = *columns[column].target;
      const model::Target& other = *columns[reference].target;
      const bool builds = engine_of(other) == engine_of(own) && other.build == baseline->build;
      const bool targets = other.build == own.build && engine_of(other) == engine_of(*baseline);
      const bool benchmarks = &own == &other && columns[reference].is_reference;
      if (column != reference && (has_reference ? benchmarks : builds || targets)) {
        add_gap(explanation, column, reference);
      }
    }
  }
  std::ranges::stable_sort(explanation.gaps, std::greater(), [&](const Gap& gap) {
    return std::pair(
        columns[gap.slow.column].target->build != columns[gap.fast.column].target->build,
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
    weights.push_back(explanation.gaps.empty() ? most_ns
                                               : explanation.gaps.front().ns_in(weights.size()));
  }
  std::ranges::stable_sort(explanation.order, std::greater(),
                           [&](std::size_t row) { return weights[row]; });
}

void mark_causes(Explanation& explanation) {
  for (const Gap& gap : explanation.gaps) {
    for (const Finding& finding : gap.findings) {
      for (const std::size_t row : finding.rows) {
        model::Cause& cause = explanation.rows[row].parts[gap.slow.column].cause;
        cause = cause == model::Cause::None ? finding.cause : cause;
      }
    }
  }
}

analysis::References references_of(const analysis::Analysis& analysis) {
  std::vector<std::string_view> names;
  names.reserve(analysis.results->benchmarks.size());
  for (const model::Benchmark& benchmark : analysis.results->benchmarks) {
    names.emplace_back(benchmark.name);
  }
  return analysis.relative_to.empty() ? analysis::References(names.size())
                                      : analysis::find_references(names, analysis.relative_to);
}

}  // namespace

std::string place_text(const std::string& file, std::uint32_t line) {
  return line == 0 ? file : text::format("{}:{}", file, line);
}

bool have_same_sources(const ProfiledColumn& one, const ProfiledColumn& other) {
  const auto digest = [](const ProfiledColumn& column) {
    return column.target->provenance ? column.target->provenance->sources_digest : "";
  };
  return one.target->build == other.target->build || digest(one) == digest(other);
}

bool has_profiles(const model::Results& results) {
  return std::ranges::any_of(results.measurements, [](const model::Measurement& each) {
    return each.profile.has_value();
  });
}

std::vector<Explanation> explain(const analysis::Analysis& analysis) {
  const model::Results& results = *analysis.results;
  const analysis::References references = references_of(analysis);
  std::vector<Explanation> explanations;
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    Explanation explanation{&results.benchmarks[row]};
    bool asked = false;
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      if (const analysis::Cell& cell = analysis.cells(row, column); cell.summary) {
        explanation.columns.push_back(profiled_column(results.targets[column], cell));
        asked = asked || cell.measurement->profile;
      }
      const analysis::Cell& reference = analysis.cells(references[row].value_or(row), column);
      if (reference.row != row && reference.summary && reference.measurement->profile) {
        ProfiledColumn& added =
            explanation.columns.emplace_back(profiled_column(results.targets[column], reference));
        added.name = text::format("{} on {}", results.benchmarks[reference.row].name, added.name);
        added.is_reference = true;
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
