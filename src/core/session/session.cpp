#include "core/session/session.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "core/analysis/ratio.h"
#include "core/session/references.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::session {
namespace {

/// Far more than any phase takes between two actions, during which the host cannot interrupt it.
constexpr std::size_t most_idle_steps = 1'000'000;

/// Leaves of each column with a `usual_of` only how its times stand to the profiled ones.
void fold_usual_columns(model::Results& results, const Setup& setup) {
  for (const Column& column : setup.columns) {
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

}  // namespace

Session::Session(const Setup& setup, std::vector<Phase> phases)
    : run_(setup), phases_(std::move(phases)) {}

bool Session::advance() {
  for (std::size_t idle_steps = 0; !run_.processes.pending; ++idle_steps) {
    if (!cursor_ && phases_begun_ == phases_.size()) {
      return false;
    }
    if (!cursor_) {
      steps_.emplace(phases_[phases_begun_++].steps(run_)).start(cursor_);
    }
    if (idle_steps == most_idle_steps) {
      throw model::InputError(text::format("{} cannot advance, which is a fault in twintick",
                                           phases_[phases_begun_ - 1].stage));
    }
    // It sets the cursor anew.
    Cursor(cursor_).resume();
  }
  return true;
}

Action Session::next() {
  done_ = !advance();
  if (done_) {
    return {};
  }
  const Progress& progress = run_.progress;
  Action action = *run_.processes.pending;
  action.stage = phases_[phases_begun_ - 1].stage;
  action.round = progress.round;
  action.activity = action.kind == Action::Kind::Close ? "" : progress.activity;
  action.progress = progress.share_done();
  return action;
}

// The phase takes the outcome in at once, so that the results have it even if no action follows.
void Session::accept(Outcome outcome) {
  run_.processes.pending.reset();
  run_.processes.arrived = std::move(outcome);
  advance();
}

model::Results Session::heading() const {
  model::Results results = run_.results;
  const auto is_hosts = [](const Column& column) { return !column.references_of; };
  results.targets.resize(
      static_cast<std::size_t>(std::ranges::count_if(run_.setup.columns, is_hosts)));
  return results;
}

model::Results Session::results() const {
  model::Results results = heading();
  results.interrupted = !done_;
  run_.ledger.write_to(results);
  fold_usual_columns(results, run_.setup);
  return results;
}

std::optional<model::Results> Session::take_new_rows() {
  if (run_.new_rows.empty()) {
    return std::nullopt;
  }
  model::Results results = heading();
  for (const std::size_t row : std::exchange(run_.new_rows, {})) {
    run_.ledger.write_to(results, row);
  }
  fold_usual_columns(results, run_.setup);
  return results;
}

std::vector<protocol::Listed> Session::listed() const {
  std::vector<protocol::Listed> all;
  std::set<std::string> names;
  for (const Listing& listing : run_.listings) {
    for (const protocol::Listed& each : listing.benchmarks) {
      if (names.insert(each.benchmark.name).second || listing.column == 0) {
        all.push_back(each);
      }
    }
  }
  return all;
}

std::vector<protocol::Listed> Session::selected() const {
  std::vector<protocol::Listed> chosen = listed();
  std::erase_if(chosen, std::not_fn(selector_with_references(run_.plan(), chosen)));
  return chosen;
}

}  // namespace twintick::session
