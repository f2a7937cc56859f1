#include "runner/platform/native/missing_files.h"

namespace twintick::platform {

void watch_for_missing_files(void (* /*report*/)(const char*)) {}

}  // namespace twintick::platform
