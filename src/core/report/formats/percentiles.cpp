#include <algorithm>

#include "core/analysis/checksums.h"
#include "core/analysis/order.h"
#include "core/report/formats/formats.h"
#include "core/report/formats/percentile_block.h"
#include "core/report/text/terminal.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

/// The iterations of one "run": the usual batch, times ten until six decimals of a millisecond give
/// the fastest run four digits.
double iterations_per_run(const std::vector<double>& batches, const std::vector<double>& times) {
  constexpr double shortest_run_ns = 1000;
  constexpr double most_iterations = 1e30;
  double fastest = shortest_run_ns;
  for (const double ns : times) {
    fastest = ns > 0 ? std::min(fastest, ns) : fastest;
  }
  double iterations = analysis::percentile(batches, 50);
  while (iterations * fastest < shortest_run_ns && iterations < most_iterations) {
    iterations *= 10;
  }
  return iterations;
}

std::string block_of(const model::Measurement& measurement) {
  std::vector<double> batches;
  for (const model::Round& round : measurement.rounds) {
    for (const model::Sample& sample : round.samples) {
      batches.push_back(static_cast<double>(sample.iterations));
    }
  }
  batches = analysis::sorted(std::move(batches));
  std::vector<double> runs = analysis::times_of(measurement.rounds);
  const double iterations = iterations_per_run(batches, runs);
  for (double& run : runs) {
    run = run * iterations / 1e6;
  }
  const std::string counter = analysis::checksum_in_decimal(measurement);
  const bool as_timed = batches.front() == iterations && batches.back() == iterations;
  return text::format("{} on {}: a run is a batch {} {:.0f} iteration{}\n{}",
                      printable(measurement.benchmark), printable(measurement.target),
                      as_timed ? "of" : "scaled to", iterations, iterations == 1 ? "" : "s",
                      percentile_block(std::move(runs), counter.empty() ? "none" : counter));
}

}  // namespace

std::string write_percentiles(const analysis::Analysis& analysis, const Style& style) {
  std::vector<std::string> blocks;
  for (const analysis::Cell& cell : analysis.cells) {
    if (cell.summary) {
      blocks.push_back(block_of(*cell.measurement));
    }
  }
  blocks.push_back(lay_out_for_terminal(closing_sections(analysis, style.scale), style.terminal));
  return joined(blocks, "\n");
}

}  // namespace twintick::report
