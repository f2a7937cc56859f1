// Ends a module whose heap outgrows its cap. Were it only told so, it might go on and give a figure
// for something else: std::stable_sort sorts without its buffer, and a null pointer is ordinary
// memory.

#include <emscripten.h>
#include <emscripten/heap.h>
#include <emscripten/threading.h>

#include <cstdint>

// clang-format off
EM_JS(double, twintick_host_cap, (), { return Module["host"].memoryCap; });
// clang-format on

namespace {

/// The first allocation is the main thread's, which alone has a host.
constinit double highest_top = 0;

double heap_top() {
  return static_cast<double>(*emscripten_get_sbrk_ptr());
}

}  // namespace

/// For the host, after any crash.
extern "C" EMSCRIPTEN_KEEPALIVE bool twintick_over_cap() {
  return highest_top > 0 && heap_top() > highest_top;
}

namespace {

/// The new pages have not been touched, so it is early enough to look afterwards.
template <typename Grow>
void* within_cap(Grow grow) {
  if (highest_top == 0) {
    highest_top = heap_top() + twintick_host_cap();
  }
  void* const result = grow();
  if (!twintick_over_cap()) {
    return result;
  }
  // Another thread would die with the allocator's lock, and the main one wait for that.
  if (emscripten_is_main_runtime_thread()) {
    __builtin_trap();
  }
  return reinterpret_cast<void*>(-1);  // NOLINT(performance-no-int-to-ptr): sbrk's failure.
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

void* __real_sbrk(std::intptr_t bytes);
void* __real__sbrk64(std::int64_t bytes);

/// Some of Emscripten's settings need it as an export, under its own name.
[[clang::export_name("sbrk")]] void* __wrap_sbrk(std::intptr_t bytes) {
  return within_cap([=] { return __real_sbrk(bytes); });
}

/// In newer versions of Emscripten, emmalloc and mimalloc grow the heap with this.
void* __wrap__sbrk64(std::int64_t bytes) {
  return within_cap([=] { return __real__sbrk64(bytes); });
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
