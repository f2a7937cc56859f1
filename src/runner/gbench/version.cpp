#include "runner/gbench/version.h"

#include "benchmark/detail/version.h"

namespace twintick::gbench {
namespace {

int stated_version = 0;
bool shown_1_9 = false;

}  // namespace

bool state_version(int version) {
  stated_version = version;
  return true;
}

bool show_version_1_9() {
  shown_1_9 = true;
  return true;
}

bool written_for_1_9() {
  return stated_version != 0 ? stated_version >= 10900 : shown_1_9;
}

}  // namespace twintick::gbench
