// Rewrites the slots through which the program and its libraries reach the allocator. Nothing is
// linked in between, so a process that counts nothing calls whichever allocator it has, directly.

#include <dlfcn.h>

#include <algorithm>
#include <new>
#include <vector>

#include "runner/measure/allocation_meter.h"
#include "runner/platform/native/slots.h"
#include "runner/platform/native/system.h"

namespace twintick::platform {
namespace {

using Size = std::size_t;

/// Stands in for one function. `BytesOf` takes the same arguments, and is a type of its own for
/// each.
template <typename BytesOf, typename Result, typename... Arguments>
struct Detour {
  static inline void* original = nullptr;

  static Result call(Arguments... arguments) {
    return measure::AllocationCount::pass(BytesOf()(arguments...), [&] {
      return reinterpret_cast<Result (*)(Arguments...)>(original)(arguments...);
    });
  }
};

struct Function {
  const char* name;
  void** original;
  void* detour;
};

template <typename Result, typename... Arguments, typename BytesOf>
Function function(const char* name, BytesOf /*bytes_of*/) {
  using Own = Detour<BytesOf, Result, Arguments...>;
  return {name, &Own::original, reinterpret_cast<void*>(Own::call)};
}

/// A library that replaces `new`, as jemalloc and sanitizers do, need not call `malloc` for it.
std::vector<Function> allocating_functions() {
  using Align = std::align_val_t;
  using Quiet = const std::nothrow_t&;
  return {
      function<void*, Size>("malloc", [](Size size) { return size; }),
      function<void*, Size, Size>("calloc", [](Size count, Size size) { return count * size; }),
      function<void*, void*, Size>("realloc", [](void*, Size size) { return size; }),
      function<void*, Size, Size>("memalign", [](Size, Size size) { return size; }),
      function<void*, Size, Size>("aligned_alloc", [](Size, Size size) { return size; }),
      function<int, void**, Size, Size>("posix_memalign",
                                        [](void**, Size, Size size) { return size; }),
      function<void*, Size>("_Znwm", [](Size size) { return size; }),
      function<void*, Size>("_Znam", [](Size size) { return size; }),
      function<void*, Size, Quiet>("_ZnwmRKSt9nothrow_t", [](Size size, Quiet) { return size; }),
      function<void*, Size, Quiet>("_ZnamRKSt9nothrow_t", [](Size size, Quiet) { return size; }),
      function<void*, Size, Align>("_ZnwmSt11align_val_t", [](Size size, Align) { return size; }),
      function<void*, Size, Align>("_ZnamSt11align_val_t", [](Size size, Align) { return size; }),
  };
}

void divert(const Function& function, const std::vector<Slot>& slots) {
  // The two differ if the program defines it, or is not position-independent and takes its address.
  void* const bound = dlsym(RTLD_DEFAULT, function.name);
  void* const in_library = dlsym(RTLD_NEXT, function.name);
  const bool imported = std::ranges::any_of(slots, [&](const Slot& slot) {
    return slot.imported_by_program && slot.name == function.name;
  });
  if (in_library == nullptr || (bound != in_library && !imported)) {
    return;
  }
  *function.original = in_library;
  for (const Slot& slot : slots) {
    if (slot.name == function.name && (slot.for_calls || *slot.place == bound)) {
      overwrite(slot, function.detour);
    }
  }
}

}  // namespace

std::unique_ptr<measure::Instrument> make_allocation_meter() {
  // Anew each time, for libraries that were loaded since.
  const std::vector<Slot> slots = all_slots();
  for (const Function& function : allocating_functions()) {
    divert(function, slots);
  }
  return std::make_unique<measure::AllocationMeter>(
      "the program has an allocator linked into it; link that as a shared library");
}

}  // namespace twintick::platform
