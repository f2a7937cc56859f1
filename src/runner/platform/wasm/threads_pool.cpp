// A detached thread, such as std::async's, gives back its Worker and its stack through the event
// loop, which does not turn during a call. So such threads stay joinable, and the next start joins
// those that have ended.

#include <pthread.h>

#include <ctime>
#include <vector>

#include "runner/measure/threads.h"
#include "runner/platform/wasm/host.h"

namespace {

twintick::measure::Mutex detached_mutex;
std::vector<pthread_t> detached;

/// Whether there was any. A thread may have handed in its result, and still be about to end.
bool join_detached(int patience_seconds) {
  const twintick::measure::Lock lock(detached_mutex);
  timespec limit{};
  clock_gettime(CLOCK_REALTIME, &limit);
  limit.tv_sec += patience_seconds;
  const auto joins = [&](pthread_t thread) {
    return (patience_seconds == 0 ? pthread_tryjoin_np(thread, nullptr)
                                  : pthread_timedjoin_np(thread, nullptr, &limit)) == 0;
  };
  return std::erase_if(detached, joins) > 0;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

int __real_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                          void* argument);

int __wrap_pthread_detach(pthread_t thread) {
  const twintick::measure::Lock lock(detached_mutex);
  detached.push_back(thread);
  return 0;
}

int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                          void* argument) {
  join_detached(0);
  int error = __real_pthread_create(thread, attributes, run, argument);
  if (error != 0 && join_detached(1)) {
    error = __real_pthread_create(thread, attributes, run, argument);
  }
  if (error != 0) {
    twintick::platform::host::refuse_thread();
  }
  return error;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
