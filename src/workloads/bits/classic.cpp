#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "model/input_error.h"
#include "text/format.h"
#include "workloads/classic.h"

namespace twintick::workloads::bits {
namespace {

using classic::Job;
using classic::Value;

/// Positions in `Program::flags`.
enum FlagIndex : std::size_t { Outer, Inner };

struct Density {
  int bits;
  int set;

  [[nodiscard]] std::string benchmark(const char* scan) const {
    return text::format("bits/{}/{}/{}", scan, bits, set);
  }
};

std::vector<Density> cells() {
  std::vector<Density> all;
  for (int bits = 1; bits <= 2048; bits *= 2) {
    for (int set = 1; set <= bits; set *= 2) {
      all.push_back({bits, set});
    }
  }
  return all;
}

const std::vector<model::Sample>& samples_of(const model::Results& results,
                                             const std::string& benchmark) {
  for (const model::Measurement& measurement : results.measurements) {
    if (measurement.benchmark == benchmark) {
      return measurement.rounds.at(0).samples;
    }
  }
  throw model::InputError(text::format("{}: not measured; run classic again", benchmark));
}

/// The mean and its standard error, of this cell's timings alone.
std::string average(const std::vector<model::Sample>& samples) {
  const auto count = static_cast<double>(samples.size());
  double sum_ns = 0;
  for (const model::Sample& sample : samples) {
    sum_ns += sample.elapsed_ns;
  }
  const double mean_ns = sum_ns / count;
  double squares = 0;
  for (const model::Sample& sample : samples) {
    squares += (sample.elapsed_ns - mean_ns) * (sample.elapsed_ns - mean_ns);
  }
  const double error_ns = samples.size() > 1 ? std::sqrt(squares / (count - 1) / count) : 0;
  return text::format("{:.3f} usec (+- {:.3f} usec)", mean_ns / 1e3, error_ns / 1e3);
}

std::string render(const model::Results& results) {
  std::string lines;
  for (const Density& cell : cells()) {
    const auto& searches = samples_of(results, cell.benchmark("for_each_set_bit"));
    const auto& tests = samples_of(results, cell.benchmark("test_bit"));
    lines += text::format("{} operations {} bits set of {} bits\n", searches.at(0).iterations,
                          cell.set, cell.bits);
    lines += text::format("  Average for_each_set_bit took: {}\n", average(searches));
    lines += text::format("  Average test_bit loop took:    {}\n", average(tests));
  }
  return lines;
}

Job make_job(const std::vector<Value>& values) {
  std::vector<std::string> names;
  for (const Density& cell : cells()) {
    names.push_back(cell.benchmark("for_each_set_bit"));
    names.push_back(cell.benchmark("test_bit"));
  }
  Job job;
  job.plan = classic::raw_plan(std::move(names), values[Outer].whole_or<std::uint32_t>(5),
                               values[Inner].whole_or<std::uint64_t>(100'000));
  job.render = render;
  return job;
}

classic::Program program() {
  return {"bits",
          "Time two ways to visit set bits, as `perf bench mem find_bit` does",
          {{"-i,--outer-iterations", "Timings of each cell (default: 5)", 1, 1e4, false, {}},
           {"-j,--inner-iterations", "Passes in each timing (default: 100000)", 1, 1e9, false, {}}},
          make_job};
}

[[maybe_unused]] const bool added = classic::add(program());

}  // namespace
}  // namespace twintick::workloads::bits
