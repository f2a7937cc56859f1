// Takes the place of the allocator's entry points, which Emscripten makes weak for that purpose. A
// module cannot be changed once it runs, so these are always there, and cost an untaken branch
// unless a meter is running. They are weak too, for a suite that has an allocator of its own.

#include <emscripten/heap.h>
#include <malloc.h>

#include <bit>
#include <cerrno>
#include <cstdlib>

#include "runner/measure/allocation_count.h"

using twintick::measure::AllocationCount;

extern "C" {

[[gnu::weak]] void* malloc(std::size_t size) {
  return AllocationCount::pass(size, [=] { return emscripten_builtin_malloc(size); });
}

[[gnu::weak]] void* calloc(std::size_t count, std::size_t size) {
  return AllocationCount::pass(count * size,
                               [=] { return emscripten_builtin_calloc(count, size); });
}

[[gnu::weak]] void* realloc(void* block, std::size_t size) {
  return AllocationCount::pass(size, [=] { return emscripten_builtin_realloc(block, size); });
}

[[gnu::weak]] void* memalign(std::size_t alignment, std::size_t size) {
  return AllocationCount::pass(size, [=] { return emscripten_builtin_memalign(alignment, size); });
}

[[gnu::weak]] void* aligned_alloc(std::size_t alignment, std::size_t size) {
  return memalign(alignment, size);
}

[[gnu::weak]] int posix_memalign(void** block, std::size_t alignment, std::size_t size) {
  if (!std::has_single_bit(alignment) || alignment < sizeof(void*)) {
    return EINVAL;
  }
  void* const found = memalign(alignment, size);
  if (found == nullptr) {
    return ENOMEM;
  }
  *block = found;
  return 0;
}
}
