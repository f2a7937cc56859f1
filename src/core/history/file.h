#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/history/records.h"

namespace twintick::history {

struct File {
  /// Each once, the oldest first.
  std::vector<Record> records;
  /// On the lines that were passed over.
  std::vector<std::string> notes = {};
};

/// Throws model::InputError, with `name`, the line and the cause.
File read_file(const std::string& name, std::string_view bytes);

/// With its line break.
std::string line_of(const Record& record);

}  // namespace twintick::history
