// Ends a module that is refused memory or a thread. Were it only told so, it might go on and give a
// figure for something else: std::async runs its task in place, std::stable_sort sorts without its
// buffer, and a null pointer is ordinary memory.

#include <emscripten.h>
#include <emscripten/heap.h>
#include <pthread.h>

#include <cstdint>

// clang-format off
EM_JS(double, twintick_host_cap, (), { return Module["host"].memoryCap; });
EM_JS(void, twintick_host_no_memory, (), {
  if (!Module["host"]) {
    throw new Error("a thread ran out of memory; --memory raises the cap");
  }
  Module["host"].outOfMemory();
});
EM_JS(void, twintick_host_no_thread, (), { Module["host"]?.threadRefused(); });
// clang-format on

namespace {

double heap_top() {
  return static_cast<double>(*emscripten_get_sbrk_ptr());
}

/// The new pages have not been touched, so it is early enough to look afterwards.
template <typename Grow>
void* within_cap(Grow grow) {
  static constinit double highest_top = 0;
  if (highest_top == 0) {
    highest_top = heap_top() + twintick_host_cap();
  }
  void* const result = grow();
  if (heap_top() > highest_top) {
    twintick_host_no_memory();
    __builtin_trap();
  }
  return result;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

void* __real_sbrk(std::intptr_t bytes);
void* __real__sbrk64(std::int64_t bytes);
int __real_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                          void* argument);

/// Some of Emscripten's settings need it as an export, under its own name.
[[clang::export_name("sbrk")]] void* __wrap_sbrk(std::intptr_t bytes) {
  return within_cap([=] { return __real_sbrk(bytes); });
}

/// In newer versions of Emscripten, emmalloc and mimalloc grow the heap with this.
void* __wrap__sbrk64(std::int64_t bytes) {
  return within_cap([=] { return __real__sbrk64(bytes); });
}

int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                          void* argument) {
  const int error = __real_pthread_create(thread, attributes, run, argument);
  if (error != 0) {
    twintick_host_no_thread();
  }
  return error;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
