#pragma once

#include <cstddef>
#include <optional>

#include "core/analysis/analysis.h"

namespace twintick::analysis {

inline bool runs_natively(const model::Target& target) {
  return target.environment.engine == "native";
}

/// The native column that ran the same build as this wasm column, in the same lock-step.
std::optional<std::size_t> native_twin(const model::Results& results, std::size_t column);

/// A benchmark whose wasm time is far from its native one, which another compiler or standard
/// library has built.
struct CompilerGap {
  std::size_t row = 0;
  std::size_t wasm_column = 0;
  std::size_t native_column = 0;
};

/// The widest. None if the run has a native column with clang and libc++, which shows it already.
std::optional<CompilerGap> find_compiler_gap(const Analysis& analysis);

}  // namespace twintick::analysis
