// An engine swaps in optimised code only when a function is entered, so a long `main` may stay in
// baseline code to its end. A second instance of the same module starts with what the first has had
// optimised, and the two are set against each other.

#include <algorithm>
#include <map>

#include "core/analysis/order.h"
#include "core/phases/invocations.h"

namespace twintick::phases {
namespace {

using session::Entry;
using session::Outcome;
using Ratios = std::map<Entry*, std::vector<double>>;

constexpr std::size_t most_pairs = 5;
constexpr double most_pairs_seconds = 8;
/// Two pairs that both show less leave nothing to report.
constexpr double noticeable_ratio = 1.05;

bool is_settled(const Ratios& ratios, std::size_t pairs) {
  const auto is_small = [](double ratio) { return ratio < noticeable_ratio; };
  return pairs >= 2 && std::ranges::all_of(ratios, [&](const auto& each) {
           return std::ranges::all_of(each.second, is_small);
         });
}

/// False if either invocation has failed. The times stand, whatever happens here.
Steps<bool> add_pair(Run& run, std::size_t column, Ratios& ratios) {
  Entry& first = *ratios.begin()->first;
  const protocol::Request request;
  const Outcome fresh = co_await run.processes.call(column, first, request);
  if (fresh.kind != Outcome::Kind::Ok) {
    co_return false;
  }
  const Outcome again = co_await run.processes.ask(column, first, request);
  co_await run.processes.close(column);
  for (auto& [entry, found] : ratios) {
    const auto before = sample_of(*entry, fresh);
    const auto after = sample_of(*entry, again);
    if (before && after && after->elapsed_ns > 0) {
      found.push_back(before->elapsed_ns / after->elapsed_ns);
    }
  }
  co_return again.kind == Outcome::Kind::Ok;
}

/// `group` holds the rows of one invocation.
Steps<> compare_in(Run& run, const std::vector<std::size_t>& group, std::size_t column) {
  Ratios ratios;
  for (const std::size_t row : group) {
    if (Entry& entry = run.entry(row, column); entry.has_samples() &&
                                               model::is_of_program(entry.kind) &&
                                               entry.program.variant != "native") {
      ratios[&entry];
      run.progress.activity = entry.program.row;
    }
  }
  const double end_seconds = run.processes.spent.seconds + most_pairs_seconds;
  bool more = !ratios.empty();
  for (std::size_t pairs = 1; more; ++pairs) {
    const bool went_well = co_await add_pair(run, column, ratios);
    more = went_well && pairs < most_pairs && !is_settled(ratios, pairs) &&
           run.processes.spent.seconds < end_seconds;
  }
  for (auto& [entry, found] : ratios) {
    if (!found.empty()) {
      entry->measurement.over_optimised = analysis::median(std::move(found));
    }
  }
}

}  // namespace

Steps<> compare_tiers(Run& run) {
  const auto& groups = run.ledger.groups();
  run.progress.restart(groups.size());
  for (const std::vector<std::size_t>& group : groups) {
    ++run.progress.rows_begun;
    for (std::size_t column = 0; column < run.columns(); ++column) {
      if (!run.setup.columns[column].references_of) {
        co_await compare_in(run, group, column);
      }
    }
  }
}

}  // namespace twintick::phases
