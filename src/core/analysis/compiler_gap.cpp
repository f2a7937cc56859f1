#include "core/analysis/compiler_gap.h"

#include <algorithm>

namespace twintick::analysis {
namespace {

/// The same machine code under an engine is seldom faster, or more than this much slower.
constexpr double usual_least_ratio = 0.85;
constexpr double usual_most_ratio = 1.6;

bool is_built_like_wasm(const model::Target& target) {
  return runs_natively(target) && target.environment.compiler.starts_with("clang") &&
         target.environment.standard_library.starts_with("libc++");
}

/// Above 1 if the ratio is unusual. A busy spell moves a median, but not the fast end too.
double oddness(const Cell& wasm, const Cell& native) {
  if (!wasm.summary || !native.summary || wasm.summary->p5 <= 0 || native.summary->p5 <= 0 ||
      std::ranges::count(native.warnings, Warning::NearEmptyLoop) > 0) {
    return 0;
  }
  const double of_times = wasm.summary->time / native.summary->time;
  const double of_fast_ends = wasm.summary->p5 / native.summary->p5;
  return std::max(usual_least_ratio / std::max(of_times, of_fast_ends),
                  std::min(of_times, of_fast_ends) / usual_most_ratio);
}

}  // namespace

std::optional<std::size_t> native_twin(const model::Results& results, std::size_t column) {
  const model::Target& wasm = results.targets[column];
  const auto found = std::ranges::find_if(results.targets, [&](const model::Target& target) {
    return runs_natively(target) && target.build == wasm.build &&
           sampled_in_lock_step(target, wasm);
  });
  if (runs_natively(wasm) || wasm.modules.empty() || found == results.targets.end()) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(found - results.targets.begin());
}

std::optional<CompilerGap> find_compiler_gap(const Analysis& analysis) {
  const model::Results& results = *analysis.results;
  if (results.comparison || std::ranges::any_of(results.targets, is_built_like_wasm)) {
    return std::nullopt;
  }
  std::optional<CompilerGap> widest;
  double most = 1;
  for (std::size_t column = 0; column < results.targets.size(); ++column) {
    const auto native = native_twin(results, column);
    for (std::size_t row = 0; native && row < results.benchmarks.size(); ++row) {
      const double odd = oddness(analysis.cells(row, column), analysis.cells(row, *native));
      if (odd > most && !results.benchmarks[row].loop_only) {
        most = odd;
        widest = CompilerGap{row, column, *native};
      }
    }
  }
  return widest;
}

}  // namespace twintick::analysis
