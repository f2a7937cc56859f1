#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "core/session/ledger.h"
#include "core/session/processes.h"

namespace twintick::session {

/// For people, and for hosts that treat a round's processes alike.
struct Progress {
  /// Empty while the suites are being listed.
  std::optional<std::uint32_t> round;
  std::uint64_t rows_begun = 0;
  /// If not 0, the rows take about the same time each. Otherwise `seconds_planned` tells.
  std::uint64_t rows_planned = 0;
  /// What the phase's actions have taken, and what it expects of them all; 0 until it can tell.
  double seconds = 0;
  double seconds_planned = 0;
  /// The suite or the benchmark under way.
  std::string activity;

  /// For a phase that will begin so many rows.
  void restart(std::uint64_t rows) {
    rows_begun = 0;
    rows_planned = rows;
    seconds = seconds_planned = 0;
  }
  /// Of the phase, from 0 to 1.
  [[nodiscard]] double share_done() const;
};

/// What the phases of a session share.
struct Run {
  explicit Run(Setup orders);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() = default;

  [[nodiscard]] const model::Plan& plan() const { return setup.plan; }
  [[nodiscard]] std::size_t columns() const { return setup.columns.size(); }
  [[nodiscard]] std::size_t rows() const { return ledger.rows().size(); }
  Entry& entry(std::size_t row, std::size_t column) { return ledger.entry(row, column); }
  /// Each text stands once in the results.
  void note(const std::string& text);

  /// With a second column for the references of each, under `--relative-to`.
  Setup setup;
  /// For each column, the other side of its comparison, or the one of its references, or itself.
  std::vector<std::size_t> partners;
  /// The old and the new column of each comparison.
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  /// Without any row, and with every column.
  model::Results results;
  std::vector<Listing> listings;
  Ledger ledger;
  /// Those whose first round has ended since the host last asked.
  std::vector<std::size_t> new_rows;
  Processes processes;
  Progress progress;
  std::mt19937_64 random;
};

}  // namespace twintick::session
