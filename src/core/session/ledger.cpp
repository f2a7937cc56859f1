#include "core/session/ledger.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/analysis/summary.h"
#include "core/session/references.h"
#include "core/session/selection.h"
#include "text/format.h"

namespace twintick::session {
namespace {

using model::Status;

/// Every suite lists the runner's empty loop.
bool has_benchmarks(const Listing& listing) {
  return std::ranges::any_of(listing.benchmarks, [](const protocol::Listed& listed) {
    return listed.own_name != protocol::empty_loop;
  });
}

/// Whether no column could say which benchmarks the suite has.
bool is_unlisted(const Suite& suite, const std::vector<Listing>& listings) {
  return std::ranges::none_of(listings, [&](const Listing& each) {
    return each.status == Status::Ok && each.suite.name == suite.name;
  });
}

[[noreturn]] void refuse_empty(const Setup& setup, const std::vector<Listing>& listings) {
  const auto failed = std::ranges::find_if(
      listings, [&](const Listing& each) { return is_unlisted(each.suite, listings); });
  if (failed != listings.end()) {
    throw model::InputError(text::format("{} could not list the benchmarks of suite {}: {}",
                                         setup.columns[failed->column].name, failed->suite.name,
                                         failed->message));
  }
  if (setup.plan.filter) {
    throw NothingSelected(text::format(
        "no benchmark matches --filter '{}'; --list --all shows the names", *setup.plan.filter));
  }
  if (const auto remarks = remarks_on_suites(listings, {});
      !remarks.empty() && std::ranges::none_of(listings, has_benchmarks)) {
    throw NothingSelected("there is no benchmark to run: " + remarks.front());
  }
  throw NothingSelected("there is no benchmark to run; register one, or try --all");
}

/// The plan's shards, with the rows that it would have without them.
std::optional<model::Shards> with_selection(model::Plan plan,
                                            const std::vector<protocol::Listed>& all) {
  model::Shards shards = std::exchange(plan.shards, {}).value();
  const Selector selected = selector_with_references(plan, all);
  std::set<std::string> seen;
  for (const protocol::Listed& listed : all) {
    if (selected(listed) && seen.insert(listed.benchmark.name).second) {
      shards.selection.push_back(listed.benchmark.name);
    }
  }
  return shards;
}

template <typename T>
void append(std::vector<T>& to, std::vector<T>& from) {
  to.insert(to.end(), from.begin(), from.end());
  from = std::move(to);
}

void add_new_names(std::vector<std::string>& names, const std::vector<std::string>& more) {
  constexpr std::size_t most_names = 8;
  for (const std::string& name : more) {
    if (names.size() < most_names && std::ranges::find(names, name) == names.end()) {
      names.push_back(name);
    }
  }
}

/// A part of a span has either none of the rare work or too much.
std::vector<model::Round> rounds_with_figure(const Entry& entry) {
  std::vector<model::Round> rounds = entry.measurement.rounds;
  if (entry.spanning && !rounds.empty() && rounds.back().samples.size() < entry.choices.samples) {
    std::uint64_t covered = 0;
    for (const model::Sample& sample : rounds.back().samples) {
      covered += sample.iterations;
    }
    if (covered < entry.spanning->span.iterations - entry.spanning->span.iterations / 50) {
      rounds.pop_back();
    }
  }
  std::erase_if(rounds, [](const model::Round& round) { return round.samples.empty(); });
  for (model::Round& round : rounds) {
    if (entry.output_varies) {
      round.checksum.clear();
      round.checksum_iterations = 0;
    }
  }
  return rounds;
}

void skip_as_not_registered(Entry& entry) {
  constexpr auto reason = model::SkipReason::NotRegistered;
  entry.end(Status::Skipped, std::string(message_for(reason)), reason);
}

Program program_for(const protocol::Listed& listed, const std::string& suite,
                    const std::string& variant) {
  const bool of_script = listed.benchmark.kind == model::RowKind::Script;
  return {suite, variant, listed.pass, listed.program_row, of_script ? listed.own_name : ""};
}

}  // namespace

bool Entry::has_samples() const {
  return live() && !measurement.rounds.empty() && !measurement.rounds.back().samples.empty();
}

double Entry::iteration_ns() const {
  return choices.batch_ns / static_cast<double>(std::max<std::uint64_t>(choices.iterations, 1));
}

void Entry::end(Status status, const std::string& message,
                std::optional<model::SkipReason> skip_reason) {
  measurement.status = status;
  measurement.message = message;
  measurement.skip_reason = status == Status::Skipped
                                ? std::optional(skip_reason.value_or(model::SkipReason::Other))
                                : std::nullopt;
}

void Entry::add_missing(const std::vector<std::string>& files,
                        const std::vector<std::string>& variables) {
  add_new_names(measurement.missing_files, files);
  add_new_names(measurement.missing_variables, variables);
}

void Entry::absorb(protocol::Reply reply, std::uint32_t round_index) {
  std::vector<model::Round>& rounds = measurement.rounds;
  if (rounds.empty() || rounds.back().index != round_index) {
    rounds.emplace_back();
  }
  append(rounds.back().warmup, reply.round.warmup);
  append(rounds.back().samples, reply.round.samples);
  reply.round.lead_in = std::max(reply.round.lead_in, rounds.back().lead_in);
  reply.round.one_turn = rounds.back().one_turn;
  rounds.back() = std::exchange(reply.round, {});
  rounds.back().index = round_index;
  model::Round& round = rounds.back();
  if (spanning && analysis::is_spanned(round)) {
    round.spanned = spanning->own ? model::Spanned::ForItself : model::Spanned::ForOthers;
    const double period = spanning->work.period;
    round.period = spanning->own && period > 0 ? std::optional(period) : std::nullopt;
    // The span is then one long call, of the same count on every column.
    if ((!round.sliced || period == 0) && !reply.count_is_fixed) {
      round.bias = model::Bias::None;
      round.count_dependent = false;
    }
  } else if (reply.done && round.bias == model::Bias::None && !round.manual_time &&
             !round.samples.empty() &&
             !recovery.vouches_for(analysis::median(analysis::times_of(round)),
                                   reply.calibration.long_ns)) {
    round.bias = model::Bias::High;
  }
  measurement.label = reply.label;
  if (reply.status != Status::Ok) {
    end(reply.status, reply.message);
  }
  choices = std::move(reply);
}

void Entry::absorb_rehearsal(model::Round& reply) {
  if (const model::Round& so_far = measurement.rounds.back(); !so_far.samples.empty()) {
    recovery.observe(analysis::times_of(reply), analysis::median(analysis::times_of(so_far)));
  }
  reply.warmup.insert(reply.warmup.end(), reply.samples.begin(), reply.samples.end());
  reply.samples.clear();
}

void Entry::keep_samples(std::uint32_t count) {
  model::Round& round = measurement.rounds.back();
  const auto rest =
      round.samples.begin() + std::min<std::ptrdiff_t>(count, std::ssize(round.samples));
  round.warmup.insert(round.warmup.end(), rest, round.samples.end());
  round.samples.erase(rest, round.samples.end());
  round.one_turn = !round.samples.empty();
}

std::optional<double> Entry::expected_ns() const {
  std::optional<double> best;
  if (choices.calibration.short_ns > 0) {
    best = choices.calibration.short_ns;
  }
  if (!measurement.rounds.empty()) {
    for (const model::Sample& sample : measurement.rounds.front().samples) {
      best = std::min(best.value_or(sample.ns_per_iteration()), sample.ns_per_iteration());
    }
  }
  return best;
}

std::string variant_for(const Suite& suite, const std::string& wanted) {
  const std::string substitute = wanted == "plain" ? "threads" : wanted;
  for (const std::string& choice : {std::string("native"), wanted, substitute}) {
    if (std::find(suite.variants.begin(), suite.variants.end(), choice) != suite.variants.end()) {
      return choice;
    }
  }
  return {};
}

std::vector<std::string> remarks_on_suites(const std::vector<Listing>& listings,
                                           const std::vector<protocol::Listed>& rows) {
  std::vector<std::string> remarks;
  std::set<std::string> known;
  for (const Listing& listing : listings) {
    if (has_benchmarks(listing)) {
      known.insert(listing.suite.name);
    }
  }
  for (const protocol::Listed& row : rows) {
    known.insert(row.benchmark.suite);
  }
  for (const Listing& listing : listings) {
    const std::string& name = listing.suite.name;
    if (listing.status == Status::Ok && known.insert(name).second) {
      remarks.push_back(text::format(
          "Suite {} registers no benchmark. A linker drops those that are in a static library; "
          "make that an OBJECT library.",
          name));
    } else if (listing.status == Status::Error && is_unlisted(listing.suite, listings) &&
               known.insert(name).second) {
      remarks.push_back(
          text::format("Suite {} could not list its benchmarks, so none is selected: {}", name,
                       listing.message));
    }
  }
  return remarks;
}

Ledger::Ledger(const Setup& setup, const std::vector<Listing>& listings) {
  std::vector<protocol::Listed> all;
  for (const Listing& listing : listings) {
    all.insert(all.end(), listing.benchmarks.begin(), listing.benchmarks.end());
  }
  const Selector selected = selector_with_references(setup.plan, all);
  std::map<std::string, std::size_t> row_of;
  for (const protocol::Listed& listed : all) {
    if (selected(listed) && row_of.emplace(listed.benchmark.name, rows_.size()).second) {
      add_row(listed);
    }
  }
  if (setup.plan.shards) {
    shards_ = with_selection(setup.plan, all);
  }
  if (shards_ ? shards_->selection.empty() : rows_.empty()) {
    refuse_empty(setup, listings);
  }
  add_unlisted_suites(setup, listings);

  entries_ = model::Grid<Entry>(rows_.size(), setup.columns.size());
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (std::size_t column = 0; column < setup.columns.size(); ++column) {
      entries_(row, column).measurement.benchmark = rows_[row].benchmark.name;
      entries_(row, column).measurement.target = setup.columns[column].name;
    }
  }
  for (const Listing& listing : listings) {
    for (const protocol::Listed& listed : listing.benchmarks) {
      if (const auto found = row_of.find(listed.benchmark.name); found != row_of.end()) {
        place(found->second, listing, listed);
      }
    }
  }
  explain_gaps(setup, listings);
  place_references(setup);
}

void Ledger::add_row(const protocol::Listed& listed) {
  const Program key = program_for(listed, listed.benchmark.suite, listed.variant);
  const auto group = static_cast<std::size_t>(
      std::find(group_keys_.begin(), group_keys_.end(), key) - group_keys_.begin());
  if (group == groups_.size()) {
    group_keys_.push_back(key);
    groups_.emplace_back();
  }
  groups_[group].push_back(rows_.size());
  rows_.push_back(listed);
}

// Such a suite gets one row, or it would be missing from a report that looks whole. A filter may
// leave that row out, unless the suite does not even build.
void Ledger::add_unlisted_suites(const Setup& setup, const std::vector<Listing>& listings) {
  const Selector selected = make_selector(setup.plan);
  for (const Listing& listing : listings) {
    const std::string name = listing.suite.name + ":*";
    if (setup.plan.filter && !listing.suite.variants.empty() &&
        !selected({.benchmark = {.name = name}})) {
      continue;
    }
    const auto has_name = [&](const protocol::Listed& row) { return row.benchmark.name == name; };
    if (listing.status == Status::Error && setup.columns[listing.column].suites.size() > 1 &&
        is_unlisted(listing.suite, listings) && std::ranges::none_of(rows_, has_name)) {
      add_row({.benchmark = {.name = name, .suite = listing.suite.name}});
    }
  }
}

void Ledger::place(std::size_t row, const Listing& listing, const protocol::Listed& listed) {
  Entry& entry = entries_(row, listing.column);
  if (!entry.program.suite.empty()) {
    entry.end(Status::Error, "duplicate name: it is registered more than once; give each its own");
    return;
  }
  entry.program =
      program_for(listed, listing.suite.name, variant_for(listing.suite, listed.variant));
  entry.kind = listed.benchmark.kind;
  entry.invocation_seconds = listed.invocation_seconds;
  entry.own_name = listed.own_name;
  entry.namesake = listed.namesake;
  entry.extra_threads = listed.extra_threads;
  entry.measurement.optimised = listed.optimised;
  // This comes before any obstacle that the reader could remove, since that would be in vain.
  if (!listed.skip.empty()) {
    entry.end(Status::Skipped, listed.skip);
    return;
  }
  if (!entry.program.variant.empty()) {
    return;
  }
  const std::vector<BuildFailure>& failures = listing.suite.failures;
  if (const auto failure = std::ranges::find(failures, listed.variant, &BuildFailure::variant);
      failure != failures.end()) {
    entry.end(Status::Error, failure->message);
  } else {
    entry.end(Status::Skipped,
              text::format("the bundle was built without the {} variant", listed.variant));
  }
}

void Ledger::explain_gaps(const Setup& setup, const std::vector<Listing>& listings) {
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (const Listing& listing : listings) {
      Entry& entry = entries_(row, listing.column);
      if (!entry.program.suite.empty()) {
        continue;
      }
      const bool own_suite = listing.suite.name == rows_[row].benchmark.suite;
      // The two sides of a comparison may name their one suite differently.
      const bool likely_here = own_suite || setup.columns[listing.column].suites.size() == 1;
      if (listing.status != Status::Ok && likely_here) {
        entry.end(listing.status, listing.message, listing.skip_reason);
      } else if (own_suite) {
        skip_as_not_registered(entry);
      }
    }
  }
  for (Entry& entry : entries_) {
    if (entry.program.suite.empty() && entry.live()) {
      skip_as_not_registered(entry);
    }
  }
}

void Ledger::write_to(model::Results& results) const {
  results.shards = shards_ && shards_->count > 1 ? shards_ : std::nullopt;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    write_to(results, row);
  }
}

void Ledger::write_to(model::Results& results, std::size_t row) const {
  results.benchmarks.push_back(rows_[row].benchmark);
  for (std::size_t column = 0; column < results.targets.size(); ++column) {
    const Entry& entry = entries_(row, column);
    model::Measurement measurement = entry.measurement;
    measurement.rounds = rounds_with_figure(entry);
    if (entry.reference_column) {
      const Entry& reference = entries_(row, *entry.reference_column);
      measurement.reference = reference.measurement.benchmark;
      measurement.reference_rounds = rounds_with_figure(reference);
    }
    if (!entry.live() || !measurement.rounds.empty()) {
      results.measurements.push_back(std::move(measurement));
    }
  }
}

}  // namespace twintick::session
