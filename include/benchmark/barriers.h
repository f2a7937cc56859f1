#pragma once

#include <type_traits>

#include "twintick/barriers.h"

namespace benchmark {

template <typename T>
[[gnu::always_inline]] inline void DoNotOptimize(const T& value) {
  twintick::keep(value);
}

template <typename T, typename = std::enable_if_t<!std::is_const_v<T>>>
[[gnu::always_inline]] inline void DoNotOptimize(T& value) {
  if constexpr (std::is_function_v<T>) {
    twintick::keep(&value);
  } else {
    twintick::hide(value);
  }
}

[[gnu::always_inline]] inline void ClobberMemory() {
  twintick::clobber();
}

}  // namespace benchmark
