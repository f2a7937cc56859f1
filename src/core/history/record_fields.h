#pragma once

#include "core/history/records.h"
#include "model/results_fields.h"

namespace twintick::model {

inline constexpr double most_history_ratio = 1e12;

template <>
inline constexpr auto names<history::Purpose> = std::array{"survey", "point", "step", "drift"};

template <>
inline constexpr auto fields<history::BuildDigest> = [](auto& self, auto visit) {
  visit("target", self.target, required);
  visit("digest", self.digest, required, "Equal for commits that run the same bytes there.");
};

template <>
inline constexpr auto fields<history::Build> = [](auto& self, auto visit) {
  visit("commit", self.commit, required);
  visit("setup", self.setup, always, "A digest of the options that select and build benchmarks.");
  visit("digests", self.digests, sparse);
  visit("failure", self.failure, sparse, "Why the commit does not build.");
};

template <>
inline constexpr auto fields<history::Side> = [](auto& self, auto visit) {
  visit("time_ns", self.time_ns, sparse.within(0, 1e30));
  visit("failure", self.failure, sparse,
        "Why there is no time. With neither, the commit has no such benchmark.");
  visit("figures", self.figures, sparse, "Sizes and allocations, named as in CSV.");
};

template <>
inline constexpr auto fields<history::Row> = [](auto& self, auto visit) {
  visit("benchmark", self.benchmark, required);
  visit("target", self.target, required);
  visit("old", self.old_side, required);
  visit("new", self.new_side, required);
  visit("ratios", self.ratios, sparse.within(1 / most_history_ratio, most_history_ratio),
        "The new time over the old, one for each round.");
  visit("other_work", self.other_work, sparse, "The checksum or the inputs differ.");
};

template <>
inline constexpr auto fields<history::Comparison> = [](auto& self, auto visit) {
  visit("old_commit", self.old_commit, required);
  visit("new_commit", self.new_commit, required);
  visit("purpose", self.purpose, required,
        "A survey has every selected benchmark, and a point some. The others test a finding.");
  visit("setup", self.setup, always, "As for a build.");
  visit("machine", self.machine);
  visit("targets", self.targets, required);
  visit("rows", self.rows, required);
};

template <>
inline constexpr auto fields<history::Record> = [](auto& self, auto visit) {
  visit("format_version", self.format_version, required.within(1, history::format_version));
  visit("created", self.created, required, "ISO 8601, UTC.");
  visit("commits", self.commits, sparse, "Each is the parent of the next.");
  visit("build", self.build, sparse);
  visit("comparison", self.comparison, sparse);
};

}  // namespace twintick::model
