#include "core/analysis/checksums.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <map>

#include "text/format.h"

namespace twintick::analysis {
namespace {

struct Witness {
  const model::Measurement* measurement;
  const model::Round* round;
};

/// Only checksums of one kind, whole or floating-point, and over equal counts are comparable.
using Basis = std::pair<std::uint64_t, bool>;

Basis basis_of(const model::Round& round) {
  return {round.checksum_iterations, round.checksum_tolerance.has_value()};
}

/// The first checksum seen on each basis.
using Witnesses = std::map<Basis, Witness>;

Witnesses witnesses_of(const model::Measurement& measurement) {
  Witnesses witnesses;
  for (const model::Round& round : measurement.rounds) {
    if (!round.checksum.empty()) {
      witnesses.try_emplace(basis_of(round), Witness{&measurement, &round});
    }
  }
  return witnesses;
}

std::uint64_t bits_of(const model::Round& round) {
  std::uint64_t bits = 0;
  std::from_chars(round.checksum.data(), round.checksum.data() + round.checksum.size(), bits, 16);
  return bits;
}

double floating_value(const model::Round& round) {
  return std::bit_cast<double>(bits_of(round));
}

std::string shown(const model::Round& round) {
  return round.checksum_tolerance ? text::format("{}", floating_value(round)) : round.checksum;
}

bool agree(const model::Round& one, const model::Round& other) {
  if (one.checksum == other.checksum || !one.checksum_tolerance || !other.checksum_tolerance) {
    return one.checksum == other.checksum;
  }
  const double first = floating_value(one);
  const double second = floating_value(other);
  const double allowed = std::max(*one.checksum_tolerance, *other.checksum_tolerance) *
                         std::max(std::abs(first), std::abs(second));
  return std::isfinite(allowed) && std::abs(first - second) <= allowed;
}

struct Conflict {
  const model::Round* round;
  Witness witness;
};

std::optional<Conflict> find_conflict(const Witnesses& witnesses,
                                      const model::Measurement& measurement) {
  for (const model::Round& round : measurement.rounds) {
    const auto found = witnesses.find(basis_of(round));
    if (!round.checksum.empty() && found != witnesses.end() &&
        !agree(*found->second.round, round)) {
      return Conflict{&round, found->second};
    }
  }
  return std::nullopt;
}

std::string checksum_problem(const Witnesses& other_targets, const Witnesses& own,
                             const model::Measurement& measurement, model::RowKind kind) {
  if (const auto conflict = find_conflict(own, measurement)) {
    return text::format(
        "checksum changed between rounds, from {} to {}; the usual cause is state that is not "
        "reset, an address or an unseeded random number",
        shown(*conflict->witness.round), shown(*conflict->round));
  }
  if (const auto conflict = find_conflict(other_targets, measurement)) {
    const char* const cause =
        model::is_of_program(kind)
            ? "that size_t and long have 32 bits under wasm, or that the output names its target; "
              "--checksum files or --checksum none leaves that out"
        : conflict->round->checksum_tolerance
            ? "other inputs, rounding that builds up (from -ffast-math, fused multiply-add, long "
              "double or another maths library), or code that is not the same"
            : "that size_t and long have 32 bits under wasm, or that the code is not the same";
    return text::format(
        "checksum {} differs from {} on {}, so the work differs; the usual cause is {}",
        shown(*conflict->round), shown(*conflict->witness.round),
        conflict->witness.measurement->target, cause);
  }
  return "";
}

/// It has checksums and so have the others, but never on the same basis.
bool escapes_comparison(const Witnesses& others, const Witnesses& own) {
  const auto shared = [&](const auto& entry) { return others.contains(entry.first); };
  return !others.empty() && !own.empty() && std::ranges::none_of(own, shared);
}

}  // namespace

void fail_differing_checksums(Cells& cells, std::size_t row, std::span<const std::size_t> columns,
                              model::RowKind kind) {
  Witnesses witnesses;
  for (const std::size_t column : columns) {
    Cell& cell = cells(row, column);
    if (cell.status != model::Status::Ok) {
      continue;
    }
    const Witnesses own = witnesses_of(*cell.measurement);
    std::string problem = checksum_problem(witnesses, own, *cell.measurement, kind);
    if (problem.empty()) {
      if (escapes_comparison(witnesses, own)) {
        cell.warnings.push_back(Warning::ChecksumNotCompared);
      }
      witnesses.insert(own.begin(), own.end());
    } else {
      cell.status = model::Status::Error;
      cell.message = std::move(problem);
    }
  }
}

bool checksum_escapes(const model::Measurement& old_side, const model::Measurement& new_side) {
  const Witnesses before = witnesses_of(old_side);
  const Witnesses after = witnesses_of(new_side);
  return (!before.empty() && after.empty()) || escapes_comparison(before, after);
}

std::string checksum_in_decimal(const model::Measurement& measurement) {
  for (const model::Round& round : measurement.rounds) {
    if (!round.checksum.empty()) {
      return round.checksum_tolerance ? shown(round)
                                      : std::to_string(static_cast<std::int64_t>(bits_of(round)));
    }
  }
  return "";
}

std::string checksum_change(const model::Measurement& old_side,
                            const model::Measurement& new_side) {
  const auto conflict = find_conflict(witnesses_of(old_side), new_side);
  return conflict ? text::format("the checksum changed from {} to {}",
                                 shown(*conflict->witness.round), shown(*conflict->round))
                  : "";
}

}  // namespace twintick::analysis
