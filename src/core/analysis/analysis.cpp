#include "core/analysis/analysis.h"

#include <algorithm>
#include <map>

#include "core/analysis/checksums.h"
#include "core/analysis/compiler_gap.h"
#include "core/analysis/footprint.h"
#include "core/analysis/joined_runs.h"
#include "core/analysis/overall.h"
#include "core/analysis/policy.h"
#include "core/analysis/reference.h"
#include "core/analysis/thread_rule.h"
#include "core/analysis/verdicts.h"

namespace twintick::analysis {
namespace {

using Positions = std::map<std::string_view, std::size_t>;

template <typename Named>
Positions positions_of(const std::vector<Named>& items) {
  Positions positions;
  for (std::size_t i = 0; i < items.size(); ++i) {
    positions.emplace(items[i].name, i);
  }
  return positions;
}

/// "not given: in.txt, $SIZE", or empty.
std::string missing_inputs_text(const model::Measurement& measurement) {
  std::string text;
  const auto add = [&](const std::string& name) {
    text += (text.empty() ? "not given: " : ", ") + name;
  };
  for (const std::string& file : measurement.missing_files) {
    add(file == "*" ? "any file" : file);
  }
  for (const std::string& variable : measurement.missing_variables) {
    add(variable == "*" ? "any variable" : '$' + variable);
  }
  return text;
}

/// What a target lacked may well be why a row failed, or why its checksum differs.
void name_missing_inputs(Cell& cell) {
  const std::string text = missing_inputs_text(*cell.measurement);
  if (!text.empty()) {
    cell.message += cell.message.empty() ? text : "; " + text;
    if (cell.summary) {
      cell.warnings.push_back(Warning::MissingInput);
    }
  }
}

Cells place_measurements(const model::Results& results, const Positions& rows,
                         const Positions& columns) {
  Cells cells(results.benchmarks.size(), results.targets.size());
  for (const model::Measurement& measurement : results.measurements) {
    if (measurement.status != model::Status::Ok || !measurement.rounds.empty()) {
      const std::size_t row = rows.at(measurement.benchmark);
      Cell& cell = cells(row, columns.at(measurement.target));
      if (const model::Benchmark& benchmark = results.benchmarks[row];
          benchmark.thread_rule == model::ThreadRule::PerThread) {
        cell.recounted =
            std::make_shared<model::Measurement>(per_thread(measurement, benchmark.threads));
      }
      cell.measurement = cell.recounted ? cell.recounted.get() : &measurement;
      cell.status = measurement.status;
      cell.message = measurement.message;
    }
  }
  return cells;
}

/// The groups of targets that ran the same code, each with its reference first.
std::vector<std::vector<std::size_t>> same_code(const Analysis& analysis) {
  if (analysis.results->comparison) {
    std::vector<std::vector<std::size_t>> sides(2);
    for (const ComparedTarget& target : analysis.compared) {
      sides[0].push_back(target.old_side);
      sides[1].push_back(target.new_side);
    }
    return sides;
  }
  std::vector<std::size_t> all;
  for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
    all.insert(column == analysis.baseline ? all.begin() : all.end(), column);
  }
  return {all};
}

void summarise_row(Analysis& analysis, std::size_t row) {
  const model::Results& results = *analysis.results;
  for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
    Cell& cell = analysis.cells(row, column);
    cell.row = row;
    cell.column = column;
    if (cell.status == model::Status::Ok) {
      cell.summary = summarise(cell.measurement->rounds);
      const auto own = warnings_of(results.benchmarks[row], results.targets[column].environment,
                                   *cell.measurement, *cell.summary);
      cell.warnings.insert(cell.warnings.end(), own.begin(), own.end());
    }
    if (cell.measurement != nullptr) {
      cell.readings = readings_of(*cell.measurement,
                                  cell.summary ? std::optional(cell.summary->time) : std::nullopt);
      name_missing_inputs(cell);
    }
  }
}

void check_expected_cost(Cells& cells, std::size_t dearer_row, std::size_t cheaper_row) {
  for (std::size_t column = 0; column < cells.y_size(); ++column) {
    Cell& dearer = cells(dearer_row, column);
    const Cell& cheaper = cells(cheaper_row, column);
    if (dearer.summary && cheaper.summary && !clearly_exceeds(*dearer.summary, *cheaper.summary)) {
      dearer.warnings.push_back(Warning::CallRemoved);
    }
  }
}

void add_ratios(Analysis& analysis, std::size_t row) {
  const std::vector<model::Target>& targets = analysis.results->targets;
  for (std::size_t column = 0; column < targets.size(); ++column) {
    const Cell& base = analysis.cells(row, analysis.baseline);
    Cell& cell = analysis.cells(row, column);
    if (!cell.summary || !base.summary) {
      continue;
    }
    if (base.summary->time > 0) {
      cell.ratio = ratio_between(cell, base,
                                 sampled_in_lock_step(targets[column], targets[analysis.baseline]));
    }
    if (!cell.ratio && targets.size() > 1) {
      cell.warnings.push_back(Warning::ZeroBaseline);
    }
    if (sampled_differently(targets[column], *cell.measurement, targets[analysis.baseline],
                            *base.measurement)) {
      cell.warnings.push_back(Warning::DifferentSampling);
    }
  }
}

/// A profile that shows this has explained why the one is far ahead.
bool only_one_has_vectors(const Cell& one, const Cell& other) {
  const auto has_vectors = [](const model::Profile& profile) {
    double balance = 0;
    for (const model::ProfiledStack& stack : profile.stacks) {
      balance += (stack.vector_bits > 0 ? 1.0 : -1.0) * stack.samples;
    }
    return balance > 0;
  };
  const auto& ahead = one.measurement->profile;
  const auto& behind = other.measurement->profile;
  return ahead && behind && !behind->stacks.empty() && has_vectors(*ahead) && !has_vectors(*behind);
}

/// Only within one run: there the two sides are known to be the same source on the same machine.
void check_wasm_leads(Analysis& analysis, std::size_t column) {
  const auto native = native_twin(*analysis.results, column);
  for (std::size_t row = 0; native && row < analysis.cells.x_size(); ++row) {
    const Cell& base = analysis.cells(row, *native);
    Cell& cell = analysis.cells(row, column);
    // Engines run a bare loop at speeds of their own.
    const bool bare_loop = std::ranges::count(base.warnings, Warning::NearEmptyLoop) > 0 ||
                           analysis.results->benchmarks[row].loop_only;
    // Checksums that differ make an error, so one that is here shows that the work is the same.
    if (!bare_loop && base.summary && cell.summary && cell.summary->checksum.empty() &&
        far_ahead(*cell.summary, *base.summary) && !only_one_has_vectors(cell, base)) {
      cell.warnings.push_back(Warning::WasmFarAhead);
    }
  }
}

std::vector<ComparedTarget> compared_targets(const model::Results& results,
                                             const Positions& columns) {
  std::vector<ComparedTarget> compared;
  for (std::size_t i = 0; results.comparison && i < results.comparison->sides.size(); ++i) {
    ComparedTarget& target = compared.emplace_back();
    target.old_side = columns.at(results.comparison->sides[i].old_side);
    target.new_side = columns.at(results.comparison->sides[i].new_side);
    target.paired =
        sampled_in_lock_step(results.targets[target.old_side], results.targets[target.new_side]);
  }
  return compared;
}

}  // namespace

std::optional<Ratio> ratio_between(const Cell& cell, const Cell& base, bool lock_step) {
  if (&cell == &base) {
    return Ratio{.value = 1, .interval = {}, .paired = true, .rounds = 0};
  }
  if (lock_step) {
    const Evidence paired = paired_evidence(*cell.measurement, *base.measurement);
    if (paired.rounds > 0) {
      return paired.ratio();
    }
  }
  return unpaired_evidence(*cell.measurement, *base.measurement).ratio();
}

Analysis analyse(const model::Results& results, std::size_t baseline,
                 const std::string& relative_to) {
  const Positions rows = positions_of(results.benchmarks);
  const Positions columns = positions_of(results.targets);
  Analysis analysis;
  analysis.results = &results;
  analysis.baseline = baseline;
  analysis.relative_to = relative_to;
  analysis.cells = place_measurements(results, rows, columns);
  analysis.compared = compared_targets(results, columns);

  const auto groups = same_code(analysis);
  for (std::size_t row = 0; row < results.benchmarks.size(); ++row) {
    for (const std::vector<std::size_t>& group : groups) {
      fail_differing_checksums(analysis.cells, row, group, results.benchmarks[row].kind);
    }
    summarise_row(analysis, row);
  }
  add_footprints(analysis);
  for (std::size_t row = 0; row < results.benchmarks.size(); ++row) {
    const std::string& cheaper = results.benchmarks[row].costs_more_than;
    if (!cheaper.empty() && rows.contains(cheaper)) {
      check_expected_cost(analysis.cells, row, rows.at(cheaper));
    }
    if (!results.comparison && relative_to.empty()) {
      add_ratios(analysis, row);
    }
  }
  if (!results.comparison) {
    add_ratios_to_references(analysis);
    for (std::size_t column = 0; column < results.targets.size(); ++column) {
      check_wasm_leads(analysis, column);
    }
    relate_joined_runs(analysis);
  }
  for (Cell& cell : analysis.cells) {
    std::ranges::sort(cell.warnings);
  }
  if (results.comparison) {
    add_verdicts(analysis, *results.comparison);
    analysis.failed = fails_gate(analysis, results.comparison->policy);
  } else {
    analysis.failed = std::ranges::count(analysis.cells, model::Status::Error, &Cell::status) > 0;
  }
  add_overall(analysis);
  return analysis;
}

}  // namespace twintick::analysis
