#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/report/formats/percentile_block.h"
#include "text/format.h"
#include "workloads/classic.h"

namespace twintick::workloads::ffi {
namespace {

using classic::Job;
using classic::Value;

/// Positions in `Program::flags`.
enum FlagIndex : std::size_t { Call, Runs, Calls };

/// The Counter arrives as the checksum, and the original prints it as a signed `int`.
std::int32_t counter_of(const model::Round& round) {
  return static_cast<std::int32_t>(std::stoull(round.checksum, nullptr, 16));
}

std::string render(const model::Results& results) {
  const model::Round& round = results.measurements.at(0).rounds.at(0);
  std::string lines;
  std::vector<double> run_ms;
  for (const model::Sample& sample : round.samples) {
    run_ms.push_back(sample.elapsed_ns / 1e6);
    lines += text::format("Run {}: {:.6f} msecs.\n", run_ms.size(), run_ms.back());
  }
  return lines + report::percentile_block(std::move(run_ms), text::format("{}", counter_of(round)));
}

Job make_job(const std::vector<Value>& values) {
  Job job;
  job.plan = classic::raw_plan(
      {"ffi/classic/" + (values[Call].given ? values[Call].text : "direct")},
      values[Runs].whole_or<std::uint32_t>(1000), values[Calls].whole_or<std::uint64_t>(500'000));
  job.render = render;
  return job;
}

classic::Program program() {
  return {
      "ffis",
      "Time runs of calls, without warm-up, as Emscripten's benchmark_ffis does",
      {{"--call", "How to call (default: direct)", 0, 0, false, {"direct", "pointer", "js_import"}},
       {"--runs", "Timed runs (default: 1000)", 1, 1e6, false, {}},
       {"--calls", "Calls in each run (default: 500000)", 1, 2e9, false, {}}},
      make_job};
}

[[maybe_unused]] const bool added = classic::add(program());

}  // namespace
}  // namespace twintick::workloads::ffi
