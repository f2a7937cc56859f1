#pragma once

#include <string_view>
#include <vector>

// Only on Linux.

namespace twintick::platform {

/// Where a loaded file keeps the address of a function that it calls by name.
struct Slot {
  std::string_view name;
  void** place;
  /// Only calls read it, and until the first one it leads to the dynamic linker.
  bool for_calls;
  bool read_only;
  /// The program itself has it, for a function that it does not define.
  bool imported_by_program;
};

/// The program comes first.
std::vector<Slot> all_slots();

void overwrite(const Slot& slot, void* value);

}  // namespace twintick::platform
