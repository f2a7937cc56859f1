#pragma once

#include <type_traits>

// A wasm engine compiles the module a second time and sees no trace of a register constraint, so
// there a value is safe only when it passes through linear memory.

namespace twintick {
namespace detail {

#ifdef __wasm__
template <typename T>
using RegisterBarrier = std::false_type;

/// JavaScriptCore hands a stored value straight to the next load, and computes on with the
/// constant. A store in between, which for all it knows hit the same address, prevents that.
[[gnu::always_inline]] inline void make_engine_forget() {
  [[gnu::unused]] static thread_local volatile char scratch_byte = 0;
  scratch_byte = 0;
  asm volatile("" : : : "memory");
}
#else
template <typename T>
using RegisterBarrier =
    std::integral_constant<bool, std::is_scalar<T>::value && !std::is_volatile<T>::value &&
                                     sizeof(T) <= sizeof(void*)>;

[[gnu::always_inline]] inline void make_engine_forget() {}
#endif

// Overloads stand in for `if constexpr`: <benchmark/benchmark.h> includes this, so it is C++11.

template <typename T>
[[gnu::always_inline]] inline void read(const T& value, std::true_type /*in_register*/) {
  asm volatile("" : : "r"(value) : "memory");
}

template <typename T>
[[gnu::always_inline]] inline void read(const T& value, std::false_type /*in_register*/) {
  asm volatile("" : : "m"(value) : "memory");
}

template <typename T>
[[gnu::always_inline]] inline void change(T& value, std::true_type /*scalar*/,
                                          std::true_type /*in_register*/) {
  asm volatile("" : "+r"(value) : : "memory");
}

template <typename T>
[[gnu::always_inline]] inline void change(T& value, std::true_type /*scalar*/,
                                          std::false_type /*in_register*/) {
  asm volatile("" : "+m"(value) : : "memory");
}

// GCC refuses an object with a const member as an output. Its address serves as well.
template <typename T>
[[gnu::always_inline]] inline void change(T& value, std::false_type /*scalar*/,
                                          std::false_type /*in_register*/) {
  asm volatile("" : : "r"(__builtin_addressof(value)) : "memory");
}

}  // namespace detail

/// `value` must be computed, and so must whatever was stored through it. Use it on results.
template <typename T>
[[gnu::always_inline]] inline void keep(const T& value) {
  detail::read(value, detail::RegisterBarrier<T>());
}

/// The half of `hide` that binds the compiler. Under wasm it saves a store, but an engine can still
/// see a constant through it, so it is for values that change in every iteration.
template <typename T>
[[gnu::always_inline]] inline void hide_from_compiler(T& value) {
  static_assert(!std::is_const<T>::value,
                "hide() needs a variable that it could change; copy it first");
  detail::change(value, std::is_scalar<T>(), detail::RegisterBarrier<T>());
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
