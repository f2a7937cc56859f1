#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/explain/explanation.h"

namespace twintick::explain {

/// The part of a disassembly that is worth reading.
struct Excerpt {
  const ProfiledColumn* column = nullptr;
  const model::Disassembly* code = nullptr;
  /// Null where instructions are left out.
  std::vector<const model::Instruction*> lines = {};
};

struct HottestCode {
  const FunctionRow* row = nullptr;
  std::vector<Excerpt> excerpts = {};
};

/// Of the hottest row among those for which most columns have code. Absent without `--asm`.
std::optional<HottestCode> hottest_code(const Explanation& explanation);

}  // namespace twintick::explain
