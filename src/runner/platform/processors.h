#pragma once

namespace twintick::platform {

/// The machine's, also in a wasm variant without threads.
int processor_count();

}  // namespace twintick::platform
