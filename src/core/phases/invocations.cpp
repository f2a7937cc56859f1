#include "core/phases/invocations.h"

#include <algorithm>

#include "core/phases/round.h"
#include "text/format.h"

namespace twintick::phases {
namespace {

using protocol::Operation;
using session::Entry;
using session::Outcome;

/// What a column's invocations may take in a round, and how many there are at most.
constexpr double invoking_seconds = 0.75;
constexpr double most_invocations = 5;
/// The first invocation only fills the system's caches, unless it takes so long that they matter
/// little.
constexpr double longest_warm_up_seconds = 1;

/// An only round has two at least, which show whether the output varies.
std::uint32_t invocations_in_round(const Entry& entry, const Part& part) {
  const double factor = part.only_round ? 2 : 1;
  const double fitting = invoking_seconds / std::max(entry.invocation_seconds, 1e-6);
  return static_cast<std::uint32_t>(factor * std::clamp(fitting, 1.0, most_invocations));
}

/// Output that varies on one column may stay the same on another by chance, so none keeps its own.
void watch_checksum(Run& run, Entry& entry, const std::string& checksum) {
  if (entry.first_checksum.empty()) {
    entry.first_checksum = checksum;
  }
  if (entry.first_checksum == checksum || entry.output_varies) {
    return;
  }
  for (std::size_t row = 0; row < run.rows(); ++row) {
    for (std::size_t column = 0; column < run.columns(); ++column) {
      Entry& other = run.entry(row, column);
      other.output_varies = other.output_varies || other.program.row == entry.program.row;
    }
  }
  run.note(text::format(
      "{} has no checksum, since what it writes differs from one invocation to the next.",
      entry.program.row));
}

/// Takes in all but the sample, and gives that. An invocation that has failed ends the entry.
std::optional<model::Sample> take_invocation(Run& run, Entry& entry, const Outcome& outcome) {
  entry.add_missing(outcome.missing_files, outcome.missing_variables);
  if (outcome.kind != Outcome::Kind::Ok) {
    entry.end(model::Status::Error, outcome.message);
    return std::nullopt;
  }
  const std::optional<model::Sample> sample = sample_of(entry, outcome);
  if (!sample) {
    entry.end(model::Status::Error, "the program does not print this time in every invocation");
  }
  entry.choices.calibration = outcome.reply.calibration;
  watch_checksum(run, entry, outcome.reply.round.checksum);
  return sample;
}

/// For all the rows of the invocation, so that they go on sharing theirs. The least counts, since a
/// browser's first one waits for it to settle.
void note_seconds(Run& run, const Entry& entry, std::size_t column, double seconds) {
  for (std::size_t row = 0; row < run.rows(); ++row) {
    if (Entry& other = run.entry(row, column); other.program == entry.program) {
      const double known = other.invocation_seconds;
      other.invocation_seconds = known > 0 ? std::min(known, seconds) : seconds;
    }
  }
}

/// As a benchmark whose function is called once would reply.
protocol::Reply reply_of(const Entry& entry, model::Round round, std::uint32_t samples) {
  round.once = true;
  return {.done = true,
          .round = std::move(round),
          .iterations = 1,
          .samples = samples,
          .checksum_iterations = 1,
          .batch_ns = entry.invocation_seconds * 1e9,
          .count_is_fixed = true,
          .calibration = entry.choices.calibration};
}

}  // namespace

std::string printed_row(const std::string& program_row, const session::PrintedTime& printed) {
  return program_row + '/' + printed.name;
}

std::optional<model::Sample> sample_of(const Entry& entry, const Outcome& outcome) {
  if (entry.own_name == entry.program.row && !outcome.reply.round.samples.empty()) {
    return outcome.reply.round.samples.front();
  }
  for (const session::PrintedTime& printed : outcome.printed) {
    if (printed_row(entry.program.row, printed) == entry.own_name) {
      return model::Sample{.iterations = 1, .elapsed_ns = printed.ns};
    }
  }
  return std::nullopt;
}

Steps<const Outcome*> Round::invocation(std::size_t row, std::size_t column, std::size_t sample) {
  Entry& entry = run_.entry(row, column);
  const std::tuple key{column, entry.program.row, sample};
  protocol::Request request = opening(row, column);
  request.procedure.calibration = entry.choices.calibration;
  while (entry.live() && !invocations_.contains(key)) {
    const double before_seconds = run_.processes.spent.seconds;
    std::optional<Outcome> outcome = co_await exchange(row, column, request);
    if (const session::Process* process = run_.processes.of(column);
        outcome && process != nullptr && process->pinned_cpu) {
      outcome->reply.round.pinned_cpu = process->pinned_cpu;
    }
    // An engine would go on compiling during the next column's turn.
    co_await run_.processes.close(column);
    if (outcome) {
      note_seconds(run_, entry, column, run_.processes.spent.seconds - before_seconds);
      invocations_.emplace(key, std::move(*outcome));
    }
  }
  co_return entry.live() ? &invocations_.at(key) : nullptr;
}

Steps<> Round::invoke(std::size_t row, std::size_t column, const protocol::Request& request) {
  Entry& entry = run_.entry(row, column);
  const bool is_printed = entry.own_name != entry.program.row;
  if (entry.invocation_seconds == 0) {
    const Outcome* const first = co_await invocation(row, column, 0);
    if (first != nullptr && take_invocation(run_, entry, *first) &&
        first->reply.round.samples.front().elapsed_ns < longest_warm_up_seconds * 1e9) {
      invocations_.erase({column, entry.program.row, 0});
    }
  }
  std::uint32_t wanted = request.turn.samples;
  if (request.operation != Operation::Sample && entry.live()) {
    const std::uint32_t samples = request.procedure.samples.value_or(
        invocations_in_round(entry, part_of(row, column).value_or(Part{})));
    entry.absorb(reply_of(entry, {}, samples), index_);
    wanted = request.operation == Operation::Measure ? samples : 0;
  }
  for (; wanted > 0 && entry.live(); --wanted) {
    const std::size_t index = entry.measurement.rounds.back().samples.size();
    const Outcome* const outcome = co_await invocation(row, column, index);
    if (auto sample = outcome != nullptr ? take_invocation(run_, entry, *outcome) : std::nullopt) {
      model::Round round = outcome->reply.round;
      sample->hidden = outcome->tab_hidden;
      round.samples = {*sample};
      round.manual_time = is_printed;
      if (is_printed) {
        round.counters.clear();
      }
      entry.total_seconds += outcome->seconds;
      entry.absorb(reply_of(entry, std::move(round), entry.choices.samples), index_);
    }
    if (entry.kind == model::RowKind::Program) {
      invocations_.erase({column, entry.program.row, index});
    }
  }
}

}  // namespace twintick::phases
