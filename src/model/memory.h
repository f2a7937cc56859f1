#pragma once

#include <cstdint>
#include <string>

#include "model/concat.h"

// What a measuring process and its driver have to agree on about memory.

namespace twintick::model {

inline constexpr std::uint64_t bytes_per_mib = std::uint64_t{1} << 20U;

/// The two counters of a call whose `Procedure` asks for allocations.
inline constexpr const char* allocations_counter = "allocations";
inline constexpr const char* allocated_bytes_counter = "allocated_bytes";

/// What follows "out of memory" where a process has a cap.
inline std::string memory_cap_remedy(std::uint32_t cap_mib) {
  return concat("one process may allocate ", cap_mib, " MiB, and --memory raises that");
}

}  // namespace twintick::model
