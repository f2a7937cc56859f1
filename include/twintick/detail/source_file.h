#pragma once

// What registering a benchmark needs to know of the file that does it.

// Clang 22 calls __COUNTER__ an extension, which would fail a user's -Wpedantic -Werror.
#pragma GCC system_header

namespace twintick {
namespace detail {

// Internal linkage: each source file answers for its own flags.
#ifdef __OPTIMIZE__
constexpr bool optimised = true;
#else
constexpr bool optimised = false;
#endif

namespace {

// Spells the file's name from its end back to the last slash. No folder gets into the program,
// whose bytes would then depend on where it was built.
template <int Left, char... Name>
struct FileName : FileName<(Left > 1 && __BASE_FILE__[Left - 2] != '/') ? Left - 1 : 0,
                           __BASE_FILE__[Left - 1], Name...> {};

template <char... Name>
struct FileName<0, Name...> {
  static const char* text() {
    static const char name[] = {Name...};
    return name;
  }
};

using ThisFile = FileName<sizeof(__BASE_FILE__)>;

}  // namespace
}  // namespace detail
}  // namespace twintick

#define TWINTICK_DETAIL_PASTE(a, b) a##b
#define TWINTICK_DETAIL_JOIN(a, b) TWINTICK_DETAIL_PASTE(a, b)
#define TWINTICK_DETAIL_UNIQUE(prefix) TWINTICK_DETAIL_JOIN(prefix, __COUNTER__)
