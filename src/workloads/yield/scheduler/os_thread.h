#pragma once

#include <pthread.h>

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <system_error>
#include <vector>

namespace twintick::workloads::yield::scheduler {

/// OS threads that run one function. Unlike `std::thread` it sets the size of their stacks, and it
/// reports a failure without an exception, which the Asyncify variant could not catch.
class OsThreadGroup {
 public:
  static constexpr std::size_t stack_bytes = std::size_t{256} * 1024;

  OsThreadGroup() = default;
  ~OsThreadGroup() { join(); }
  OsThreadGroup(const OsThreadGroup&) = delete;
  OsThreadGroup& operator=(const OsThreadGroup&) = delete;

  /// Calls `body` with each index below `count`, and returns when all the threads are up. After a
  /// failure those that did start run all the same. Call it once.
  [[nodiscard]] std::error_code start(std::size_t count, std::function<void(std::size_t)> body);
  void join();

 private:
  static void* enter(void* group);

  std::function<void(std::size_t)> body_;
  std::vector<pthread_t> threads_;
  std::mutex mutex_;
  std::condition_variable one_is_up_;
  std::size_t up_ = 0;
};

}  // namespace twintick::workloads::yield::scheduler
