#pragma once

namespace twintick::platform {

/// If the calling thread overflows its stack, says so on the channel before the process dies.
/// From outside, that crash looks like any other segmentation fault.
void report_stack_overflow_to(int channel);

}  // namespace twintick::platform
