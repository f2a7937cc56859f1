#include "core/session/run.h"

#include <algorithm>
#include <numeric>

#include "core/session/references.h"

namespace twintick::session {
namespace {

std::size_t column_named(const Setup& setup, const std::string& name) {
  const auto found = std::ranges::find(setup.columns, name, &Column::name);
  return static_cast<std::size_t>(found - setup.columns.begin());
}

const std::string& target_of(const Column& column) {
  return column.runs_on.empty() ? column.name : column.runs_on;
}

/// A target stands for the first of its builds that has not failed.
std::string choose_baseline(const Setup& setup) {
  std::string wanted = setup.plan.baseline;
  if (wanted.empty()) {
    const bool native = std::ranges::count(setup.columns, "native", target_of) > 0;
    wanted = native ? "native" : target_of(setup.columns.at(0));
  }
  const auto is_built = [](const Suite& suite) { return !suite.variants.empty(); };
  for (const bool failed_too : {false, true}) {
    for (const Column& column : setup.columns) {
      if (column.runs_on == wanted &&
          (failed_too || std::ranges::any_of(column.suites, is_built))) {
        return column.name;
      }
    }
  }
  return wanted;
}

model::Target target_for(const Column& column, const Setup& setup) {
  model::Target target{.name = column.name,
                       .pairing = setup.lockstep ? "lock-step" : "",
                       .provenance = column.provenance,
                       .build = column.build,
                       .runs_on = column.runs_on};
  if (!setup.plan.label.empty()) {
    (target.provenance ? *target.provenance : target.provenance.emplace()).label = setup.plan.label;
  }
  return target;
}

}  // namespace

double Progress::share_done() const {
  if (rows_planned > 0) {
    return static_cast<double>(std::max<std::uint64_t>(rows_begun, 1) - 1) /
           static_cast<double>(rows_planned);
  }
  return seconds_planned > 0 ? std::min(seconds / seconds_planned, 0.99) : 0;
}

Run::Run(Setup orders)
    : setup(with_reference_columns(std::move(orders))),
      partners(columns()),
      results{setup.generator, setup.created, choose_baseline(setup)},
      processes(*this, columns()),
      random(setup.seed) {
  results.relative_to = plan().relative_to;
  std::iota(partners.begin(), partners.end(), 0);
  for (const model::Sides& sides : setup.sides) {
    const auto [old_column, new_column] = pairs.emplace_back(column_named(setup, sides.old_side),
                                                             column_named(setup, sides.new_side));
    std::swap(partners.at(old_column), partners.at(new_column));
  }
  if (!pairs.empty()) {
    results.comparison = model::Comparison{plan().margin, 1, setup.sides};
  }
  for (std::size_t column = 0; column < columns(); ++column) {
    results.targets.push_back(target_for(setup.columns[column], setup));
    if (const auto own = setup.columns[column].references_of) {
      std::swap(partners[column], partners[*own]);
    }
  }
}

void Run::note(const std::string& text) {
  if (std::ranges::find(results.notes, text) == results.notes.end()) {
    results.notes.push_back(text);
  }
}

}  // namespace twintick::session
