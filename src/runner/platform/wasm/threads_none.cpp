#include <pthread.h>

#include <cerrno>

#include "runner/platform/wasm/host.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __wrap_pthread_create(pthread_t* /*thread*/, const pthread_attr_t* /*attributes*/,
                                     void* (* /*run*/)(void*), void* /*argument*/) {
  twintick::platform::host::refuse_thread();
  return EAGAIN;
}
