#pragma once

#include <type_traits>

// A wasm engine compiles the module a second time and sees no trace of a register constraint, so
// there a value is safe only when it passes through linear memory.

namespace twintick {
namespace detail {

#ifdef __wasm__
template <typename T>
inline constexpr bool register_barrier = false;

inline thread_local volatile char scratch_byte = 0;

/// JavaScriptCore hands a stored value straight to the next load, and computes on with the
/// constant. A store in between, which for all it knows hit the same address, prevents that.
[[gnu::always_inline]] inline void make_engine_forget() {
  scratch_byte = 0;
  asm volatile("" : : : "memory");
}
#else
template <typename T>
inline constexpr bool register_barrier =
    std::is_scalar_v<T> && !std::is_volatile_v<T> && sizeof(T) <= sizeof(void*);

[[gnu::always_inline]] inline void make_engine_forget() {}
#endif

}  // namespace detail

/// `value` must be computed, and so must whatever was stored through it. Use it on results.
template <typename T>
[[gnu::always_inline]] inline void keep(const T& value) {
  if constexpr (detail::register_barrier<T>) {
    asm volatile("" : : "r"(value) : "memory");
  } else {
    asm volatile("" : : "m"(value) : "memory");
  }
}

/// The half of `hide` that binds the compiler. Under wasm it saves a store, but an engine can still
/// see a constant through it, so it is for values that change in every iteration.
template <typename T>
[[gnu::always_inline]] inline void hide_from_compiler(T& value) {
  static_assert(!std::is_const_v<T>, "hide() needs a variable that it could change; copy it first");
  if constexpr (detail::register_barrier<T>) {
    asm volatile("" : "+r"(value) : : "memory");
  } else if constexpr (std::is_scalar_v<T>) {
    asm volatile("" : "+m"(value) : : "memory");
  } else {
    // GCC refuses an object with a const member as an output. Its address serves as well.
    asm volatile("" : : "r"(__builtin_addressof(value)) : "memory");
  }
}

/// Like `keep`, and afterwards nothing may be assumed about `value`. Use it on inputs.
template <typename T>
[[gnu::always_inline]] inline void hide(T& value) {
  hide_from_compiler(value);
  detail::make_engine_forget();
}

/// Completes pending stores to memory that was passed to `keep` or `hide`, and forgets its
/// contents.
[[gnu::always_inline]] inline void clobber() {
  asm volatile("" : : : "memory");
  detail::make_engine_forget();
}

}  // namespace twintick
