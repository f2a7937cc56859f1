#include "runner/platform/native/memory_cap.h"

#include "model/memory.h"
#include "runner/platform/native/system.h"

namespace twintick::platform {
namespace {

constinit std::uint32_t cap_mib = 0;

}  // namespace

void cap_memory(std::uint32_t mib) {
  if (cap_mib == 0 && mib > 0 && limit_memory_growth(mib * model::bytes_per_mib)) {
    cap_mib = mib;
  }
}

std::string memory_cap_remedy() {
  return cap_mib == 0 ? "" : "; " + model::memory_cap_remedy(cap_mib);
}

}  // namespace twintick::platform
