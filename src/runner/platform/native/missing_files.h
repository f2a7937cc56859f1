#pragma once

namespace twintick::platform {

/// From now on, `report` gets each path that the program or its libraries look for in vain. Only on
/// Linux. Not for a process that measures, since it leaves traces in the heap and in those calls.
void watch_for_missing_files(void (*report)(const char* path));

}  // namespace twintick::platform
