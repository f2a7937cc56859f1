#include "workloads/yield/scheduler/os_thread.h"

#include <utility>

namespace twintick::workloads::yield::scheduler {

std::error_code OsThreadGroup::start(std::size_t count, std::function<void(std::size_t)> body) {
  body_ = std::move(body);
  threads_.reserve(count);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  int error = pthread_attr_setstacksize(&attributes, stack_bytes);
  while (error == 0 && threads_.size() < count) {
    pthread_t thread{};
    error = pthread_create(&thread, &attributes, enter, this);
    if (error == 0) {
      threads_.push_back(thread);
    }
  }
  pthread_attr_destroy(&attributes);

  std::unique_lock lock(mutex_);
  one_is_up_.wait(lock, [this] { return up_ == threads_.size(); });
  return {error, std::generic_category()};
}

void* OsThreadGroup::enter(void* group) {
  auto& self = *static_cast<OsThreadGroup*>(group);
  std::unique_lock lock(self.mutex_);
  const std::size_t index = self.up_++;
  lock.unlock();
  self.one_is_up_.notify_one();
  self.body_(index);
  return nullptr;
}

void OsThreadGroup::join() {
  for (const pthread_t thread : std::exchange(threads_, {})) {
    pthread_join(thread, nullptr);
  }
}

}  // namespace twintick::workloads::yield::scheduler
