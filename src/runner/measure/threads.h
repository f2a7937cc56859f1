#pragma once

#include <pthread.h>
#include <sched.h>

#include <functional>
#include <utility>

// POSIX's threads and not the standard library's, whose exceptions would bring printf and the table
// of error messages, 14 kB, into every wasm module.

namespace twintick::measure {

/// The wasm variants without threads do without the code that would start them.
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

class Mutex {
 public:
  Mutex() = default;
  Mutex(const Mutex&) = delete;
  Mutex& operator=(const Mutex&) = delete;
  ~Mutex() {
    pthread_cond_destroy(&changed_);
    pthread_mutex_destroy(&mutex_);
  }

 private:
  friend class Lock;

  pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t changed_ = PTHREAD_COND_INITIALIZER;
};

/// Holds a mutex for as long as it lives.
class Lock {
 public:
  explicit Lock(Mutex& held) : held_(held) { pthread_mutex_lock(&held_.mutex_); }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { pthread_mutex_unlock(&held_.mutex_); }

  /// Lets go of the mutex while it sleeps.
  template <typename Condition>
  void wait_until(Condition condition) const {
    while (!condition()) {
      pthread_cond_wait(&held_.changed_, &held_.mutex_);
    }
  }

  void wake_waiters() const { pthread_cond_broadcast(&held_.changed_); }

 private:
  Mutex& held_;
};

/// Is joined when it is destroyed.
class Thread {
 public:
  explicit Thread(std::function<void()> work)
      : work_(std::move(work)), started_(pthread_create(&id_, nullptr, run, this) == 0) {}
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread() {
    if (started_) {
      pthread_join(id_, nullptr);
    }
  }

  [[nodiscard]] bool started() const { return started_; }

 private:
  static void* run(void* self) {
    static_cast<Thread*>(self)->work_();
    return nullptr;
  }

  std::function<void()> work_;
  pthread_t id_{};
  bool started_;
};

}  // namespace twintick::measure
