#pragma once

namespace twintick::gbench {

/// Whether the program was written for Google Benchmark 1.9 or later.
bool written_for_1_9();

}  // namespace twintick::gbench
