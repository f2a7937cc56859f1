// How the columns take turns with one row in one round.

#include <algorithm>
#include <array>

#include "core/phases/round.h"
#include "model/limits.h"

namespace twintick::phases {
namespace {

using protocol::Operation;
using protocol::Request;
using protocol::Turn;
using session::Entry;

/// With browsers, most of a turn is messages. Further samples then add less than further rounds.
constexpr std::uint32_t min_turns = 6;
/// Fewer in all would give the warning `few_samples`.
constexpr std::uint32_t min_turns_of_only_round = 10;
constexpr double turns_ns = 80e6;
/// While a column is in doubt, the samples of its one turn are most often only warm-up.
constexpr std::uint32_t max_samples_in_doubt = 12;
/// A cancelled run loses the samples of the turn that was under way.
constexpr double max_turn_ns = 250e6;
/// The sides of a comparison share a batch size, unless one would have to wait this much longer.
constexpr std::uint64_t max_shared_batch_factor = 4;
/// A turn is then some 10 ms, which still shares the machine's state with its neighbours.
constexpr std::uint32_t turns_per_span = 16;
/// The same for the samples that a least time adds.
constexpr double owed_turn_ns = 10e6;

class Turns {
 public:
  Turns(Round& round, std::size_t row) : round_(round), run_(round.run()), row_(row) {
    for (std::size_t column = 0; column < run_.columns(); ++column) {
      spanned_ = spanned_ || entry(column).spanning;
    }
  }

  Steps<> take(const std::vector<std::size_t>& columns) {
    for (const std::size_t column : columns) {
      co_await prepare(column, columns.size());
    }
    if (spanned_) {
      co_await cover_spans();
    } else {
      co_await rehearse();
      co_await take_samples();
    }
    co_await reach_min_time();
    co_await finish();
  }

 private:
  [[nodiscard]] Entry& entry(std::size_t column) const { return run_.entry(row_, column); }
  [[nodiscard]] Entry& partner(std::size_t column) const { return entry(run_.partners[column]); }
  [[nodiscard]] std::uint32_t samples_taken(std::size_t column) const {
    return static_cast<std::uint32_t>(entry(column).measurement.rounds.back().samples.size());
  }

  /// Otherwise it takes all its samples in one turn. The sides of a comparison do alike.
  [[nodiscard]] bool takes_turns(std::size_t column) const {
    return std::ranges::all_of(
        std::array{&entry(column), &partner(column)}, [&](const Entry* side) {
          // A lead-in would swallow rare work, and a wait would bring on what goes by the clock.
          const bool harms_span =
              spanned_ && (side->recovery.lead_in() > 0 ||
                           (side->spanning && !side->spanning->work.follows_count));
          return !side->live() || !side->recovery.begun() ||
                 (side->recovery.recovers() && !harms_span);
        });
  }

  /// The sides of a comparison time the same iterations of their calls, in the same way.
  void lay_out(std::size_t column, const Turn& turn, Request& request) const {
    const protocol::Reply& other = partner(column).choices;
    request.turn = turn;
    if (partner(column).live() && !spanned_ &&
        other.iterations <= max_shared_batch_factor * entry(column).choices.iterations) {
      request.iterations = other.iterations;
      request.turn.settling = other.settling;
    }
  }

  Steps<> take_turn(std::size_t column, Turn turn) {
    Request request{.operation = Operation::Sample};
    lay_out(column, turn, request);
    co_await round_.send(row_, column, request);
  }

  [[nodiscard]] std::vector<Turn> parts_of_one_turn(const Entry& own) const {
    const double fitting = std::max(max_turn_ns / std::max(own.choices.batch_ns, 1.0), 1.0);
    const bool few = own.recovery.in_doubt() && !run_.plan().procedure.samples && !spanned_;
    std::vector<Turn> parts;
    for (std::uint32_t left =
             std::min(own.choices.samples, few ? max_samples_in_doubt : model::max_samples);
         left > 0;) {
      const auto samples = static_cast<std::uint32_t>(std::min<double>(left, fitting));
      left -= samples;
      parts.push_back({.samples = samples, .batches_ahead = left});
    }
    return parts;
  }

  /// Warms the column up. Nothing comes between that and its one turn, if it takes only one, just
  /// as when the program runs by itself; where an earlier round has shown the turn, not even a
  /// message.
  Steps<> prepare(std::size_t column, std::size_t columns) {
    Entry& own = entry(column);
    Request request = round_.opening(row_, column);
    request.operation = Operation::Prepare;
    if (const auto parts = parts_of_one_turn(own);
        own.recovery.begun() && !takes_turns(column) && !spanned_ && parts.size() == 1) {
      request.turn_at_once = true;
      lay_out(column, parts.front(), request);
    }
    co_await round_.send(row_, column, request);
    if (!own.live() || own.measurement.rounds.back().once) {
      co_return;
    }
    if (!own.recovery.begun()) {
      own.recovery.begin(own.choices.batch_ns, columns > 1 && !run_.plan().procedure.quick &&
                                                   !own.choices.works_between_turns);
    }
    if (!takes_turns(column) && samples_taken(column) == 0) {
      const std::vector<Turn> parts = parts_of_one_turn(own);
      for (const Turn& part : parts) {
        co_await take_turn(column, part);
      }
    }
  }

  /// The order stays, so that all the others come between two turns of a column.
  Steps<> rehearse() {
    std::vector<std::size_t> columns = round_.columns_in_turn(row_);
    std::erase_if(columns, [&](std::size_t column) {
      const Entry& own = entry(column);
      return own.measurement.rounds.back().once || own.choices.batch_ns > max_turn_ns ||
             own.choices.works_between_turns;
    });
    if (std::ranges::none_of(columns, [&](auto each) { return entry(each).recovery.in_doubt(); })) {
      co_return;
    }
    for (std::uint32_t index = 0; index < session::Recovery::turns_per_rehearsal; ++index) {
      for (const std::size_t column : columns) {
        const Turn turn = entry(column).recovery.rehearsal_turn(index);
        co_await take_turn(column, turn);
      }
    }
  }

  /// Every column takes as many samples as the slowest can afford, so that each has its neighbours.
  [[nodiscard]] std::uint32_t affordable_samples(const std::vector<std::size_t>& columns) const {
    std::uint32_t samples = model::max_samples;
    std::uint32_t least = min_turns;
    double all_turns_ns = 0;
    for (const std::size_t column : columns) {
      samples = std::min(samples, entry(column).choices.samples);
      if (takes_turns(column)) {
        all_turns_ns += turn_ns(run_, row_, column);
      } else if (samples_taken(column) > 0) {
        samples = std::min(samples, samples_taken(column));
      }
      least = round_.part_of(row_, column).value().only_round ? min_turns_of_only_round : least;
    }
    if (run_.plan().procedure.samples || run_.results.comparison) {
      return samples;
    }
    const double fitting = turns_ns / std::max(all_turns_ns, 1.0);
    return static_cast<std::uint32_t>(std::min<double>(samples, std::max<double>(fitting, least)));
  }

  /// A function that is called only once has no call to spare.
  [[nodiscard]] std::uint32_t lead_in_of(std::size_t column) const {
    const session::Recovery& own = entry(column).recovery;
    return own.begun() ? std::max(own.lead_in(), partner(column).recovery.lead_in()) : 0;
  }

  Steps<> take_samples() {
    std::vector<std::size_t> columns = round_.columns_in_turn(row_);
    const std::uint32_t planned = affordable_samples(columns);
    for (const std::size_t column : columns) {
      entry(column).keep_samples(takes_turns(column) ? 0 : planned);
    }
    for (std::uint32_t taken = 0; taken < planned; ++taken) {
      std::erase_if(columns, [&](std::size_t column) { return samples_taken(column) >= planned; });
      if (columns.empty()) {
        break;
      }
      for (const std::size_t column : columns) {
        const std::uint32_t lead_in = lead_in_of(column);
        const Turn turn{.lead_in = lead_in, .batches_ahead = (planned - taken - 1) * (1 + lead_in)};
        co_await take_turn(column, turn);
      }
      columns = round_.columns_in_turn(row_);
    }
  }

  /// Each column has as many samples as cover its span, and takes its share of them in each turn.
  Steps<> cover_spans() {
    for (std::uint32_t turns = 1; turns <= turns_per_span; ++turns) {
      const std::vector<std::size_t> columns = round_.columns_in_turn(row_);
      for (const std::size_t column : columns) {
        const std::uint32_t all = entry(column).choices.samples;
        const std::uint32_t due = all * turns / turns_per_span;
        const std::uint32_t taken = samples_taken(column);
        if (turns == 1) {
          entry(column).keep_samples(taken);
        }
        if (taken < due) {
          const Turn turn{.samples = due - taken, .batches_ahead = all - due};
          co_await take_turn(column, turn);
        }
      }
    }
  }

  /// The columns that owe samples take as many each in a turn, so that those of one index stay
  /// neighbours.
  Steps<> reach_min_time() {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < run_.columns(); ++column) {
      if (round_.allow_for_min_time(row_, column)) {
        columns.push_back(column);
      }
    }
    while (!columns.empty()) {
      double slowest_ns = 1;
      for (const std::size_t column : columns) {
        slowest_ns = std::max(slowest_ns, entry(column).choices.batch_ns);
      }
      for (const std::size_t column : columns) {
        co_await take_owed(column, slowest_ns);
      }
      columns = round_.columns_in_turn(row_);
      std::erase_if(columns, [&](auto each) { return round_.samples_owed(row_, each) == 0; });
    }
  }

  Steps<> take_owed(std::size_t column, double slowest_batch_ns) {
    const bool in_a_row = !takes_turns(column);
    const double fitting = (in_a_row ? max_turn_ns : owed_turn_ns) / slowest_batch_ns;
    while (const std::uint32_t owed = round_.samples_owed(row_, column)) {
      Turn turn{.samples = owed};
      if (!entry(column).spanning) {
        turn.lead_in = in_a_row ? 0 : lead_in_of(column);
        turn.samples = static_cast<std::uint32_t>(std::clamp<double>(fitting, 1, owed));
        turn.batches_ahead = owed - turn.samples;
      }
      co_await take_turn(column, turn);
      if (!in_a_row) {
        break;
      }
    }
  }

  /// A side whose partner has failed is no longer due, but may be in the middle of a call.
  Steps<> finish() {
    for (std::size_t column = 0; column < run_.columns(); ++column) {
      const Entry& own = entry(column);
      const auto& rounds = own.measurement.rounds;
      if (!own.live() || rounds.empty() || rounds.back().index != round_.index() ||
          own.choices.done) {
        continue;
      }
      std::uint64_t iterations = own.choices.checksum_iterations;
      for (std::size_t other = 0; other < run_.columns(); ++other) {
        if (round_.part_of(row_, other)) {
          iterations = std::min(iterations, entry(other).choices.checksum_iterations);
        }
      }
      Request request{.operation = Operation::Finish, .iterations = iterations};
      co_await round_.send(row_, column, request);
    }
  }

  Round& round_;
  Run& run_;
  std::size_t row_;
  /// Some column has rare work.
  bool spanned_ = false;
};

}  // namespace

Steps<> Round::measure(std::size_t row) {
  const std::vector<std::size_t> columns = columns_in_turn(row);
  for (const std::size_t column : columns) {
    run_.entry(row, column).round_seconds = 0;
  }
  if (run_.setup.lockstep) {
    Turns turns(*this, row);
    co_await turns.take(columns);
    co_return;
  }
  for (const std::size_t column : columns) {
    Request request = opening(row, column);
    co_await send(row, column, request);
    co_await reach_min_time(row, column);
  }
}

}  // namespace twintick::phases
