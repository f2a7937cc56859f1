#include "core/analysis/checksums.h"

#include <algorithm>
#include <map>

#include "text/format.h"

namespace twintick::analysis {
namespace {

struct Witness {
  const model::Measurement* measurement;
  const model::Round* round;
};

/// The first checksum seen for each count of iterations: only equal counts are comparable.
using Witnesses = std::map<std::uint64_t, Witness>;

void add_witnesses(Witnesses& witnesses, const model::Measurement& measurement) {
  for (const model::Round& round : measurement.rounds) {
    if (!round.checksum.empty()) {
      witnesses.try_emplace(round.checksum_iterations, Witness{&measurement, &round});
    }
  }
}

struct Conflict {
  const model::Round* round;
  Witness witness;
};

std::optional<Conflict> find_conflict(const Witnesses& witnesses,
                                      const model::Measurement& measurement) {
  for (const model::Round& round : measurement.rounds) {
    const auto found = witnesses.find(round.checksum_iterations);
    if (!round.checksum.empty() && found != witnesses.end() &&
        found->second.round->checksum != round.checksum) {
      return Conflict{&round, found->second};
    }
  }
  return std::nullopt;
}

std::string checksum_problem(const Witnesses& other_targets,
                             const model::Measurement& measurement) {
  Witnesses own;
  add_witnesses(own, measurement);
  if (const auto conflict = find_conflict(own, measurement)) {
    return text::format(
        "checksum changed between rounds, from {} to {}; the usual cause is state that is not "
        "reset, an address or an unseeded random number",
        conflict->witness.round->checksum, conflict->round->checksum);
  }
  if (const auto conflict = find_conflict(other_targets, measurement)) {
    return text::format(
        "checksum {} differs from {} on {}, so the work differs; the usual cause is that size_t "
        "and long have 32 bits under wasm, or that the code is not the same",
        conflict->round->checksum, conflict->witness.round->checksum,
        conflict->witness.measurement->target);
  }
  return "";
}

/// It has checksums and so have the others, but never over the same count.
bool escapes_comparison(const Witnesses& others, const model::Measurement& measurement) {
  Witnesses own;
  add_witnesses(own, measurement);
  const auto shared = [&](const auto& entry) { return others.contains(entry.first); };
  return !others.empty() && !own.empty() && std::ranges::none_of(own, shared);
}

}  // namespace

void fail_differing_checksums(Cells& cells, std::size_t row, std::span<const std::size_t> columns) {
  Witnesses witnesses;
  for (const std::size_t column : columns) {
    Cell& cell = cells(row, column);
    if (cell.status != model::Status::Ok) {
      continue;
    }
    std::string problem = checksum_problem(witnesses, *cell.measurement);
    if (problem.empty()) {
      if (escapes_comparison(witnesses, *cell.measurement)) {
        cell.warnings.push_back(Warning::ChecksumNotCompared);
      }
      add_witnesses(witnesses, *cell.measurement);
    } else {
      cell.status = model::Status::Error;
      cell.message = std::move(problem);
    }
  }
}

std::string checksum_change(const model::Measurement& old_side,
                            const model::Measurement& new_side) {
  Witnesses witnesses;
  add_witnesses(witnesses, old_side);
  const auto conflict = find_conflict(witnesses, new_side);
  return conflict ? text::format("the checksum changed from {} to {}",
                                 conflict->witness.round->checksum, conflict->round->checksum)
                  : "";
}

}  // namespace twintick::analysis
