#include <dlfcn.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "runner/platform/native/missing_files.h"
#include "runner/platform/native/slots.h"

namespace twintick::platform {
namespace {

/// Each takes a path, and at most two more arguments, which travel in integer registers.
constexpr std::array giving_pointers{"fopen", "fopen64", "opendir"};
constexpr std::array giving_numbers{"open", "open64", "stat", "stat64", "access"};

void (*report_missing)(const char*) = nullptr;

template <typename Result, std::size_t Index>
struct PathWatch {
  static inline void* original = nullptr;

  static Result call(const char* path, std::intptr_t second, std::intptr_t third) {
    const Result result =
        reinterpret_cast<Result (*)(const char*, ...)>(original)(path, second, third);
    bool failed = false;
    if constexpr (std::is_pointer_v<Result>) {
      failed = result == nullptr;
    } else {
      failed = result < 0;
    }
    if (failed && errno == ENOENT) {
      report_missing(path);
      errno = ENOENT;
    }
    return result;
  }

  static void install(const char* name, const std::vector<Slot>& slots) {
    original = dlsym(RTLD_NEXT, name);
    // The two differ if the program defines it.
    if (original == nullptr || original != dlsym(RTLD_DEFAULT, name)) {
      return;
    }
    for (const Slot& slot : slots) {
      if (slot.name == name && (slot.for_calls || *slot.place == original)) {
        overwrite(slot, reinterpret_cast<void*>(call));
      }
    }
  }
};

template <typename Result, std::size_t Count>
void watch_paths(const std::array<const char*, Count>& names, const std::vector<Slot>& slots) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (PathWatch<Result, Index>::install(names[Index], slots), ...);
  }
  (std::make_index_sequence<Count>());
}

}  // namespace

void watch_for_missing_files(void (*report)(const char*)) {
  report_missing = report;
  const std::vector<Slot> slots = all_slots();
  watch_paths<void*>(giving_pointers, slots);
  watch_paths<int>(giving_numbers, slots);
}

}  // namespace twintick::platform
