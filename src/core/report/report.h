#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "model/results.h"

namespace twintick::report {

/// Where text is shown. A pipe or a file has these defaults.
struct Terminal {
  /// 0 for no limit.
  std::uint32_t width = 0;
  bool colour = false;
};

struct Options {
  /// One of `formats()`, or "view": the figures that the page draws, as JSON; or "change": the
  /// short comparison of `--watch`.
  std::string format = "table";
  /// "none", "K" or "M", for instruments' counters.
  std::string scale = "none";
  /// Overrides the results' own baseline.
  std::string baseline;
  /// Overrides both: ratios divide by this benchmark in the same column.
  std::string relative_to = {};
  /// For "table": every section, and not only the answer.
  bool verbose = false;
  Terminal terminal = {};
};

struct Report {
  std::string text;
  /// A benchmark failed, or a comparison fails the gate: exit status 1.
  bool failed = false;
  /// For standard error, since the text may go to a file or be too long to see its start.
  std::string diagnostics = {};
};

struct NamedResults {
  /// The file's name, which tells its targets from those of other files.
  std::string name;
  model::Results results;
};

/// The values of `--format`.
std::vector<std::string> formats();

/// Throws model::InputError for a format or scale that `render` would refuse. For use before
/// measuring.
void check_options(const Options& options, bool comparison);

/// The position of the target `asked` for, or if that is empty of the results' own baseline. Throws
/// model::InputError.
std::size_t find_baseline(const model::Results& results, const std::string& asked);

/// Results with a comparison give verdicts. Throws model::InputError for bad options.
Report render(const model::Results& results, const Options& options);

/// Several runs side by side, with their targets kept apart and unpaired. One run is unchanged,
/// runs that were joined before keep their names, and shards become one run.
model::Results join(std::vector<NamedResults> runs);

/// Two runs as one results document with a comparison, unpaired, of the targets that they share.
model::Results join_as_comparison(NamedResults old_run, NamedResults new_run, double margin);

}  // namespace twintick::report
