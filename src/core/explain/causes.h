#pragma once

#include <string_view>

#include "model/profile.h"

namespace twintick::explain {

struct CauseText {
  model::Cause cause = model::Cause::None;
  std::string_view title;
  /// Why it makes wasm slower than native code. Other gaps get the title alone.
  std::string_view why;
  std::string_view remedy;
  /// Options that try the remedy on a wasm column; may be empty.
  std::string_view trial = {};
  /// The functions that stand for it, and the files of the system that hold such, as patterns for
  /// `matches_any`.
  std::string_view functions = {};
  std::string_view files = {};
  /// For where native code is the slower.
  std::string_view native_remedy = {};
  std::string_view native_trial = {};
};

const CauseText& describe(model::Cause cause);

/// What time in this function stands for, by its short name and its whole path.
model::Cause cause_of(const model::ProfiledFunction& function);

/// One name for the functions that do one job on different targets, such as `malloc`.
std::string_view common_name(std::string_view name);

/// A wasm module may have an instruction in place of a call of this function.
bool may_be_an_instruction(std::string_view name);

}  // namespace twintick::explain
