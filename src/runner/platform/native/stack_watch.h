#pragma once

namespace twintick::platform {

/// If the calling thread overflows its stack, or the process dies of a failed allocation, says so
/// on the channel first. From outside, those look like any other crash.
void report_exhaustion_to(int channel);

}  // namespace twintick::platform
