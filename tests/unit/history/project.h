#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "core/history/account.h"
#include "core/history/search.h"

namespace twintick::test {

/// A made-up repository and machine, which answer what a search asks.
struct Project {
  explicit Project(std::uint64_t seed = 1) : random(seed), seed(seed) {}

  std::mt19937_64 random;
  std::uint64_t seed;
  std::vector<std::string> benchmarks{"a"};
  /// 0 where the commit has no such benchmark, and below that where it fails.
  std::function<double(const std::string&, std::size_t)> time = [](auto&, auto) { return 1.0; };
  /// Commits with the same number have the same bytes.
  std::function<std::size_t(std::size_t)> bytes = [](std::size_t commit) { return commit; };
  std::set<std::size_t> broken;
  /// Of one round's ratio. One round in ten has ten times as much.
  double noise = 0.005;
  /// What the layout of a build adds to all its times.
  double layout = 0;
  std::string branch = "c";
  bool shallow = false;

  history::File file;
  std::string text;
  std::size_t builds = 0;
  std::size_t comparisons = 0;
  /// Summed over benchmarks.
  std::size_t rounds = 0;

  [[nodiscard]] std::string hash(std::size_t commit) const {
    return (commit < 5 ? "c" : branch) + std::to_string(commit);
  }

  /// The standard library's own distributions differ between its makers.
  static double normal(std::mt19937_64& source) {
    double sum = -6;
    for (int count = 0; count < 12; ++count) {
      sum += static_cast<double>(source() >> 11U) * 0x1p-53;
    }
    return sum;
  }

  [[nodiscard]] history::Side side(std::size_t benchmark, std::size_t commit) const {
    const double ns = time(benchmarks[benchmark], commit);
    if (ns <= 0) {
      return {.failure = ns < 0 ? "it crashed" : ""};
    }
    std::mt19937_64 own((seed * 10'000 + bytes(commit)) * 100 + benchmark);
    return {ns * std::exp(layout * normal(own)), "", {{"code_bytes", 1000.0 + bytes(commit)}}};
  }

  std::vector<history::Row> compare(const history::SearchStep& step) {
    ++comparisons;
    std::vector<history::Row> rows;
    const std::vector<std::string>& names = step.plan.names;
    for (std::size_t index = 0; index < benchmarks.size(); ++index) {
      history::Row row{benchmarks[index], "native",
                       side(index, std::stoul(step.old_commit.substr(1))),
                       side(index, std::stoul(step.new_commit.substr(1)))};
      const auto is_there = [](const history::Side& s) { return s.time_ns || !s.failure.empty(); };
      if ((!names.empty() && std::ranges::count(names, row.benchmark) == 0) ||
          (!is_there(row.old_side) && !is_there(row.new_side))) {
        continue;
      }
      while (row.old_side.time_ns && row.new_side.time_ns && row.ratios.size() < step.plan.rounds) {
        const double spread = noise * (random() % 10 == 0 ? 10 : 1);
        row.ratios.push_back(*row.new_side.time_ns / *row.old_side.time_ns *
                             std::exp(spread * normal(random)));
        ++rounds;
      }
      rows.push_back(row);
    }
    return rows;
  }

  [[nodiscard]] std::string now() const { return std::to_string(10'000 + file.records.size()); }

  /// It is interrupted after `most` comparisons.
  void measure(std::size_t first, std::size_t last, std::size_t most = 1000) {
    history::SearchSetup setup{{}, {}, {"native"}, "setup", shallow, 0.015, now()};
    for (std::size_t commit = first; commit <= last; ++commit) {
      setup.commits.push_back({hash(commit), "Change " + std::to_string(commit)});
    }
    history::Search search(file.records, setup);
    using Action = history::SearchStep::Action;
    for (auto step = search.next(); step.action != Action::Done && most > 0; step = search.next()) {
      const std::size_t commit = std::stoul(step.new_commit.substr(1));
      if (step.action == Action::Compare) {
        search.accept_comparison(compare(step), "cpu", now());
        --most;
      } else if (++builds; broken.contains(commit)) {
        search.accept_build({.failure = "does not build: no main"}, now());
      } else {
        search.accept_build({.digests = {{"native", std::to_string(bytes(commit))}}}, now());
      }
      text += search.take_lines();
    }
  }

  [[nodiscard]] history::Account account() const {
    return history::account_for("history.jsonl", file, {.least_step = 0.015, .shallow = shallow});
  }
};

inline std::vector<history::Ends> places_of(const history::Series& series,
                                            history::Finding::Kind kind) {
  std::vector<history::Ends> places;
  for (const history::Finding& finding : series.findings) {
    if (finding.kind == kind) {
      places.push_back(finding.ends);
    }
  }
  return places;
}

inline bool has_note(const history::Account& account, const std::string& part) {
  return std::ranges::any_of(
      account.notes, [&](const std::string& note) { return note.find(part) != std::string::npos; });
}

}  // namespace twintick::test
