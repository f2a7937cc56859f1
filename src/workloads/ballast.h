#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

// `noinline` is advice to the C++ compiler alone. wasm-opt inlines any function that has a single
// caller and no other reference, and the engines inline any small one. A function that must really
// be called therefore carries ballast: code that never runs, too large for any engine to inline.

namespace twintick::workloads {
namespace detail {

/// About 2.5 KB of wasm; the engines' limits for inlining are a few hundred bytes.
inline constexpr std::size_t ballast_stores = 256;

inline volatile bool ballast_runs = false;
inline std::array<volatile std::uintptr_t, ballast_stores> ballast_hold;

[[gnu::always_inline]] inline void store_one(std::size_t slot, std::uintptr_t mark) {
  ballast_hold[slot] = mark;
}

template <std::size_t... Slots>
[[gnu::always_inline]] inline void store_ballast(std::uintptr_t mark,
                                                 std::index_sequence<Slots...> /*slots*/) {
  (store_one(Slots, mark), ...);
}

}  // namespace detail

/// Put this first in the function, with the function's own address: that is the second reference
/// which stops wasm-opt, and it keeps otherwise identical functions from being merged. A function
/// that is only reached through a table, such as a virtual one, may give any address.
/// The cost is one load and one branch that is never taken, on every target alike.
template <typename T>
[[gnu::always_inline]] inline void ballast(T* self) {
  if (detail::ballast_runs) [[unlikely]] {
    detail::store_ballast(reinterpret_cast<std::uintptr_t>(self),
                          std::make_index_sequence<detail::ballast_stores>());
  }
}

}  // namespace twintick::workloads
