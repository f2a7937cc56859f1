#include "workloads/yield/scheduler/solitude.h"

#include <thread>

#include "workloads/yield/scheduler/remote_fence.h"

namespace twintick::workloads::yield::scheduler {

Solitude::Solitude(bool expected) : over_(expected || !has_remote_fence()) {}

[[gnu::noinline]] void Solitude::join() noexcept {
  joined_.store(true);
  fence_other_threads();
  while (inside_.load()) {
    std::this_thread::yield();
  }
  over_.store(true);
}

}  // namespace twintick::workloads::yield::scheduler
