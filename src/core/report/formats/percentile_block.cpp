#include "core/report/formats/percentile_block.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>

#include "core/analysis/order.h"
#include "text/format.h"

namespace twintick::report {

std::string percentile_block(std::vector<double> run_ms, const std::string& counter) {
  using analysis::mean;
  std::ranges::sort(run_ms);
  const std::span<const double> runs(run_ms);
  std::string block = text::format("Total: {} runs, avg. {:.6f} msecs per run.{}\n", runs.size(),
                                   mean(runs), counter.empty() ? "" : " Counter: " + counter + ".");
  block += text::format("Best run: {:.6f} msecs.\n", runs.front());
  for (const std::uint64_t percent : {1U, 5U, 10U, 25U, 50U, 75U, 95U}) {
    const auto count =
        static_cast<std::size_t>(std::max<std::uint64_t>(1, runs.size() * percent / 100));
    block +=
        text::format("{0}% Best percentile: {1:.6f} msecs. {0}% Worst percentile: {2:.6f} msecs.\n",
                     percent, mean(runs.first(count)), mean(runs.last(count)));
  }
  block += text::format("100% Best/Worst percentile (==average over all samples): {:.6f} msecs.\n",
                        mean(runs));
  block += text::format("Median run: {:.6f} msecs.\n", runs[runs.size() / 2]);
  block += text::format("Total time: {:.6f}\n", std::accumulate(runs.begin(), runs.end(), 0.0));
  return block;
}

}  // namespace twintick::report
