#include "runner/platform/native/clocks.h"

namespace twintick::platform {

std::unique_ptr<measure::Clock> make_processor_clock(measure::Clock& /*reference*/) {
  return nullptr;
}

}  // namespace twintick::platform
