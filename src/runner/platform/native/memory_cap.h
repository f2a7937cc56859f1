#pragma once

#include <cstdint>
#include <string>

namespace twintick::platform {

/// From now on the process may allocate this much, where the system can see to that. 0 sets no cap.
void cap_memory(std::uint32_t mib);

/// What follows "out of memory"; empty without a cap.
std::string memory_cap_remedy();

}  // namespace twintick::platform
