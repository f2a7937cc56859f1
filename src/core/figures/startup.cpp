// Collected by the session, at each launch.

#include "core/figures/figure.h"

namespace twintick::figures {

std::vector<Figure> startup() {
  const auto read = [](const Figure& /*figure*/, const Source& source) {
    return std::vector{Reading{{}, source.module->startup_ns}};
  };
  return {{"startup_ns", "start-up", "start-up", "ns", Scope::Suite, read}};
}

}  // namespace twintick::figures
