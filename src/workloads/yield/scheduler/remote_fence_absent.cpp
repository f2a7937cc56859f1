#include <cstdlib>

#include "workloads/yield/scheduler/remote_fence.h"

namespace twintick::workloads::yield::scheduler {

bool has_remote_fence() {
  return false;
}

void fence_other_threads() {
  std::abort();
}

}  // namespace twintick::workloads::yield::scheduler
