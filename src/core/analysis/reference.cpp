#include "core/analysis/reference.h"

#include <algorithm>
#include <map>

#include "core/analysis/sweeps.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::analysis {
namespace {

/// The rows of the wanted benchmark, by what follows its name: "/64", or nothing.
using RowsByEnding = std::map<std::string_view, std::size_t>;

bool has_parameters(std::string_view name) {
  return family_of(name) != name;
}

std::optional<std::size_t> reference_of(std::string_view name, std::string_view wanted,
                                        const RowsByEnding& rows) {
  for (std::size_t slash = name.find('/'); slash != std::string_view::npos;
       slash = name.find('/', slash + 1)) {
    if (const auto found = rows.find(name.substr(slash)); found != rows.end()) {
      // new/8/64 is no partner for old/64.
      const bool whole = has_parameters(wanted) || !has_parameters(name.substr(0, slash));
      return whole ? std::optional(found->second) : std::nullopt;
    }
  }
  const auto bare = rows.find("");
  if (bare == rows.end() || (rows.size() > 1 && has_parameters(name))) {
    return std::nullopt;
  }
  return bare->second;
}

/// `base` is null if the results have been cut down to rows without it.
void add_ratio(Cell& cell, const Cell* base, bool took_turns) {
  if (base != nullptr ? !base->summary : !took_turns) {
    cell.warnings.push_back(Warning::NoReference);
    return;
  }
  if (took_turns) {
    const model::Measurement reference{.rounds = cell.measurement->reference_rounds};
    cell.ratio = paired_evidence(*cell.measurement, reference).ratio();
  } else {
    cell.ratio = ratio_between(cell, *base, false);
  }
  if (!cell.ratio || (base != nullptr && base->summary->time <= 0)) {
    cell.ratio.reset();
    cell.warnings.push_back(Warning::ZeroBaseline);
  }
}

}  // namespace

References find_references(const std::vector<std::string_view>& names, std::string_view wanted) {
  RowsByEnding rows;
  References references(names.size());
  for (std::size_t row = 0; row < names.size() && !wanted.empty(); ++row) {
    const std::string_view name = names[row];
    if (name.starts_with(wanted) && (name == wanted || name[wanted.size()] == '/')) {
      references[row] = rows.emplace(name.substr(wanted.size()), row).first->second;
    }
  }
  for (std::size_t row = 0; row < names.size() && !rows.empty(); ++row) {
    if (!references[row]) {
      references[row] = reference_of(names[row], wanted, rows);
    }
  }
  return references;
}

void refuse_reference(std::string_view wanted) {
  throw model::InputError(text::format(
      "--relative-to '{}': no benchmark has this name, with or without parameters", wanted));
}

void add_ratios_to_references(Analysis& analysis) {
  const model::Results& results = *analysis.results;
  if (analysis.relative_to.empty()) {
    return;
  }
  std::vector<std::string_view> names;
  names.reserve(results.benchmarks.size());
  for (const model::Benchmark& benchmark : results.benchmarks) {
    names.emplace_back(benchmark.name);
  }
  const References references = find_references(names, analysis.relative_to);
  const bool as_measured = analysis.relative_to == results.relative_to;
  if (!as_measured && references == References(names.size())) {
    refuse_reference(analysis.relative_to);
  }
  for (Cell& cell : analysis.cells) {
    if (const std::optional<std::size_t> reference = references[cell.row]; cell.summary) {
      const bool took_turns =
          !cell.measurement->reference_rounds.empty() &&
          (reference ? cell.measurement->reference == names[*reference] : as_measured);
      add_ratio(cell, reference ? &analysis.cells(*reference, cell.column) : nullptr, took_turns);
    }
  }
}

}  // namespace twintick::analysis
