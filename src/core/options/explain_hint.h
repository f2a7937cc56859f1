#pragma once

#include <string>
#include <vector>

#include "core/options/flags.h"
#include "core/options/invocation.h"
#include "model/results.h"

namespace twintick::options {

/// Adds an option's words, if it bears on what is built and how that runs.
void add_for_explain(std::vector<std::string>& words, const Flag& flag, const std::string& value);

/// For `Invocation::as_explain`. `as_typed` has nothing from a settings file, and `options` are its
/// words from `add_for_explain`.
std::vector<std::string> explain_arguments(const Invocation& invocation, const Invocation& as_typed,
                                           const std::vector<std::string>& options);

/// A line with the `explain` command for the worst row of a run or a comparison. Empty if nothing
/// that can be profiled is clearly slower than what it is set against, or if `explain` could not
/// measure the same.
std::string explain_hint(const Invocation& invocation, const model::Results& results);

}  // namespace twintick::options
