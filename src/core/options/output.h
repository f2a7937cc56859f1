#pragma once

#include <string>
#include <vector>

#include "core/options/disk.h"
#include "core/options/invocation.h"
#include "model/protocol/messages.h"

namespace twintick::options {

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
  /// The results are now in `Invocation::out`.
  bool saved = false;
  /// Why a file could not be saved. The host prints the report, then fails with this.
  std::string refusal;
  /// For the very end of standard error: what to run next.
  std::string hint = {};
};

/// How far a program has come with its own measuring.
enum class Extent { Whole, Part, Nothing };

/// Of results that it has just measured. To read those of an interrupted run is no interruption.
Extent extent_of(const model::Results& measured);

/// The answer to `--list` or `--list-variants`.
std::string list_text(const Invocation& invocation, const std::vector<protocol::Listed>& listed);

/// The report that was asked for. Throws model::InputError.
Output conclude(const Invocation& invocation, const model::Results& results,
                Extent extent = Extent::Whole);

/// The same, after saving the files that were asked for. Without a single round they are left
/// alone.
Output save_and_conclude(Disk& disk, const Invocation& invocation, const model::Results& results,
                         Extent extent);

}  // namespace twintick::options
