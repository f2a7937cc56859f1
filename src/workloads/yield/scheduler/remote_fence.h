#pragma once

// Lets one OS thread pay for a memory fence in all the others, so that they need none of their own.

namespace twintick::workloads::yield::scheduler {

/// Whether this process may call `fence_other_threads`.
[[nodiscard]] bool has_remote_fence();

/// Acts as a sequentially consistent fence in this thread and, at some point during the call, in
/// each of the others. It interrupts their cores, which takes microseconds.
void fence_other_threads();

}  // namespace twintick::workloads::yield::scheduler
