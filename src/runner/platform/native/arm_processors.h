#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "model/concat.h"

namespace twintick::platform {

/// Linux on Arm gives no name, only two codes such as "0x41" and "0xd0c". Empty without them.
inline std::string arm_processor_name(std::string_view implementer, std::string_view part) {
  using Named = std::pair<std::string_view, const char*>;
  constexpr std::string_view arm_itself = "0x41";
  constexpr auto parts = std::to_array<Named>({{"0xd03", "Cortex-A53"},
                                               {"0xd08", "Cortex-A72"},
                                               {"0xd0b", "Cortex-A76"},
                                               {"0xd0c", "Neoverse-N1"},
                                               {"0xd40", "Neoverse-V1"},
                                               {"0xd49", "Neoverse-N2"},
                                               {"0xd4f", "Neoverse-V2"}});
  const auto* const known = std::ranges::find(parts, part, &Named::first);
  if (implementer == arm_itself && known != parts.end()) {
    return known->second;
  }
  return part.empty() ? "" : model::concat("Arm part ", part, " of implementer ", implementer);
}

}  // namespace twintick::platform
