#pragma once

#include <string>
#include <vector>

#include "core/explain/explanation.h"

namespace twintick::explain {

/// The part of a disassembly that is worth reading.
struct Excerpt {
  const ProfiledColumn* column = nullptr;
  const model::Disassembly* code = nullptr;
  /// The function whose samples have chosen it.
  std::string function;
  /// Of the column, for each sample of an instruction.
  double share_per_sample = 0;
  /// Null where instructions are left out.
  std::vector<const model::Instruction*> lines = {};
};

struct HottestCode {
  const FunctionRow* row = nullptr;
  /// A column that does not run the row shows its own hottest one.
  std::vector<Excerpt> excerpts = {};
};

/// Of the first row that has code, and of those that the gaps leave unexplained. Empty without
/// `--asm`.
std::vector<HottestCode> hottest_code(const Explanation& explanation);

}  // namespace twintick::explain
