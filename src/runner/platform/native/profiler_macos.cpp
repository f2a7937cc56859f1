#include "runner/platform/native/profiler.h"

namespace twintick::platform {

std::unique_ptr<measure::Instrument> make_profiler() {
  return nullptr;
}

}  // namespace twintick::platform
