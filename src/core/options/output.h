#pragma once

#include <string>
#include <vector>

#include "core/options/invocation.h"
#include "model/protocol/messages.h"

namespace twintick::app {

namespace exit_status {
inline constexpr int fine = 0;
inline constexpr int failed = 1;
inline constexpr int bad_input = 2;
inline constexpr int interrupted = 130;
}  // namespace exit_status

/// What a program prints when it ends.
struct Output {
  std::string text;
  /// For standard error.
  std::string diagnostics;
  int status = exit_status::fine;
};

/// The answer to `--list` or `--list-variants`.
std::string list_text(const Invocation& invocation, const std::vector<protocol::Listed>& listed);

/// The report that was asked for. Throws model::InputError.
Output conclude(const Invocation& invocation, const model::Results& results);

}  // namespace twintick::app
