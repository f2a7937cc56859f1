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

}  // namespace detail
}  // namespace twintick

#define TWINTICK_DETAIL_PASTE(a, b) a##b
#define TWINTICK_DETAIL_JOIN(a, b) TWINTICK_DETAIL_PASTE(a, b)
#define TWINTICK_DETAIL_UNIQUE(prefix) TWINTICK_DETAIL_JOIN(prefix, __COUNTER__)
