#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>

#include "workloads/yield/scheduler/remote_fence.h"

namespace twintick::workloads::yield::scheduler {
namespace {

bool membarrier(int command) {
  return syscall(SYS_membarrier, command, 0, 0) == 0;
}

}  // namespace

// Old kernels lack the call, and sandboxes may refuse it.
bool has_remote_fence() {
  static const bool works = membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) &&
                            membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED);
  return works;
}

void fence_other_threads() {
  if (!membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED)) {
    std::abort();
  }
}

}  // namespace twintick::workloads::yield::scheduler
