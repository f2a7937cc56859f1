#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/size/causes.h"
#include "core/size/shipment.h"

namespace twintick::size {

/// Bytes of one file, with the row that they belong to under each value of `--by`.
struct Part {
  std::string function;
  std::string file;
  std::string library;
  std::string section;
  const Cause* cause = nullptr;
  Bytes bytes = 0;
  /// Of the symbols in it.
  std::uint32_t count = 0;
  bool is_code = false;
  bool is_runtime = false;
  /// No symbol, and no part of the file's format, accounts for it.
  bool unattributed = false;
};

inline constexpr std::string_view script_library = "JavaScript glue";

/// They add up to the file. Throws model::InputError if its sections do not fit it.
std::vector<Part> parts_of(const ShippedFile& file);

}  // namespace twintick::size
