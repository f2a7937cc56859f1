#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "core/options/output.h"

namespace twintick::options {
namespace {

model::Round& measure(model::Results& results, const std::string& benchmark,
                      const std::vector<double>& elapsed_ns) {
  results.targets.resize(1);
  results.benchmarks.emplace_back().name = benchmark;
  model::Measurement& measurement = results.measurements.emplace_back();
  measurement.benchmark = benchmark;
  model::Round& round = measurement.rounds.emplace_back();
  for (const double elapsed : elapsed_ns) {
    model::Sample& sample = round.samples.emplace_back();
    sample.iterations = 7;
    sample.elapsed_ns = elapsed;
  }
  return round;
}

Invocation classic(const std::string& suite) {
  return parse({Caller::Kind::Wasm, "bench.js", {suite}}, {"classic"});
}

TEST_CASE("bits classic averages each cell's own timings, with their standard error") {
  const Invocation job = classic("bits");
  CHECK(job.plan.procedure.samples == 5U);
  CHECK(job.plan.procedure.iterations == 100'000U);
  model::Results results;
  for (const std::string& name : job.plan.names) {
    const bool is_last = name == "bits/for_each_set_bit/2048/2048";
    measure(results, name, is_last ? std::vector{1000.0, 2000.0, 6000.0} : std::vector{500.0});
  }
  const std::string lines = job.conclude(results).text;
  CHECK(lines.substr(lines.rfind("7 operations")) ==
        "7 operations 2048 bits set of 2048 bits\n"
        "  Average for_each_set_bit took: 3.000 usec (+- 1.528 usec)\n"
        "  Average test_bit loop took:    0.500 usec (+- 0.000 usec)\n");
}

TEST_CASE("ffis classic lists the runs in their order, in milliseconds, with a signed Counter") {
  const Invocation job = classic("ffis");
  model::Results results;
  measure(results, job.plan.names.at(0), {2'500'000, 1}).checksum = "00000000fffffffe";
  const std::string lines = job.conclude(results).text;
  CHECK(lines.starts_with("Run 1: 2.500000 msecs.\nRun 2: 0.000001 msecs.\nTotal: 2 runs"));
  CHECK(lines.find(" Counter: -2.\n") != std::string::npos);
}

}  // namespace
}  // namespace twintick::options
