#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/size/shipment.h"

namespace twintick::size {

/// A known reason for bytes. Those that have a list of patterns take it as explain::matches_any
/// does.
struct Cause {
  /// In CSV and JSON.
  std::string_view key;
  std::string_view title;
  std::string_view why;
  std::string_view remedy;
  /// The words of a `--build` that tries the remedy on wasm.
  std::string_view trial;
  /// Folded names that show it in any code, with `?` for a space.
  std::string_view anywhere = {};
  /// Those that show it only in the runtime, and the runtime's files that hold such.
  std::string_view runtime_names = {};
  std::string_view runtime_files = {};
  std::string_view sections = {};
  /// Imports, exports and words of the script that only it brings.
  std::string_view mentions = {};
};

std::span<const Cause> all_causes();

/// One that is in that list.
const Cause& cause_with(std::string_view key);

/// Data is a large table from this size on.
inline constexpr Bytes large_table_bytes = 8192;

/// Each of these may give null. `file` is its source, and may be empty.
const Cause* cause_of_name(std::string_view folded, std::string_view file, bool in_runtime);
const Cause* cause_of_section(std::string_view name);

/// The first of the file's mentions that shows the cause, or empty.
std::string mention_of(const Cause& cause, const ShippedFile& file);

}  // namespace twintick::size
