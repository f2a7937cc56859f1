#include "core/analysis/joined_runs.h"

#include <algorithm>
#include <set>

#include "core/analysis/compiler_gap.h"

namespace twintick::analysis {
namespace {

using Digest = std::string model::Provenance::*;

/// One run may have several, if its builds are of several revisions.
std::set<std::string> digests_of(const model::Results& results, const std::string& run,
                                 Digest digest) {
  std::set<std::string> digests;
  for (const model::Target& target : results.targets) {
    if (target.run == run && target.provenance && !target.provenance->sources_digest.empty()) {
      digests.insert(*target.provenance.*digest);
    }
  }
  return digests;
}

void warn_column(Analysis& analysis, std::size_t column, Warning warning) {
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    if (Cell& cell = analysis.cells(row, column); cell.summary) {
      cell.warnings.push_back(warning);
    }
  }
}

/// The baseline's run is the reference, unless it does not say what it measured.
void warn_of_other(Analysis& analysis, Digest digest, Warning warning) {
  const model::Results& results = *analysis.results;
  auto reference = digests_of(results, results.targets[analysis.baseline].run, digest);
  for (std::size_t column = 0; column < results.targets.size(); ++column) {
    const auto own = digests_of(results, results.targets[column].run, digest);
    if (reference.empty()) {
      reference = own;
    } else if (!own.empty() && !std::ranges::includes(reference, own)) {
      warn_column(analysis, column, warning);
    }
  }
}

/// The native column on the same machine, and if possible of the same run and build.
std::optional<std::size_t> own_native(const std::vector<model::Target>& targets,
                                      const model::Target& wasm) {
  const auto likeness = [&](const model::Target& target) {
    return std::pair(target.build == wasm.build, target.run == wasm.run);
  };
  std::optional<std::size_t> best;
  for (std::size_t column = 0; column < targets.size(); ++column) {
    const model::Target& target = targets[column];
    if (runs_natively(target) && machine_of(target) == machine_of(wasm) &&
        (!best || likeness(target) > likeness(targets[*best]))) {
      best = column;
    }
  }
  return best;
}

void add_machine_ratios(Analysis& analysis, std::size_t column) {
  const std::vector<model::Target>& targets = analysis.results->targets;
  const auto native = own_native(targets, targets[column]);
  if (!native) {
    return;
  }
  // A label that a bundle carries goes with it to any machine.
  const std::string& cpu = targets[column].environment.cpu;
  const std::string& native_cpu = targets[*native].environment.cpu;
  if (targets[column].run != targets[*native].run && !cpu.empty() && !native_cpu.empty() &&
      cpu != native_cpu) {
    warn_column(analysis, column, Warning::DifferentMachine);
  }
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    Cell& cell = analysis.cells(row, column);
    const Cell& base = analysis.cells(row, *native);
    if (cell.summary && base.summary && base.summary->time > 0) {
      cell.machine_ratio =
          ratio_between(cell, base, sampled_in_lock_step(targets[column], targets[*native]));
    }
  }
}

}  // namespace

const std::string& machine_of(const model::Target& target) {
  const bool labelled = target.provenance && !target.provenance->label.empty();
  return labelled && !target.run.empty() ? target.provenance->label : target.run;
}

void relate_joined_runs(Analysis& analysis) {
  const std::vector<model::Target>& targets = analysis.results->targets;
  if (targets.empty() || targets.front().run.empty()) {
    return;
  }
  warn_of_other(analysis, &model::Provenance::sources_digest, Warning::DifferentCode);
  warn_of_other(analysis, &model::Provenance::data_digest, Warning::DifferentData);
  for (std::size_t column = 0; column < targets.size(); ++column) {
    if (!runs_natively(targets[column])) {
      add_machine_ratios(analysis, column);
    }
  }
}

}  // namespace twintick::analysis
