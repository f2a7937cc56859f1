#pragma once

#include <type_traits>

#include "twintick/barriers.h"

namespace benchmark {

template <typename T>
[[gnu::always_inline]] inline typename std::enable_if<!std::is_function<T>::value>::type
DoNotOptimize(const T& value) {
  twintick::keep(value);
}

template <typename T>
[[gnu::always_inline]] inline typename std::enable_if<std::is_function<T>::value>::type
DoNotOptimize(T& function) {
  twintick::keep(&function);
}

template <typename T, typename = typename std::enable_if<!std::is_const<T>::value &&
                                                         !std::is_function<T>::value>::type>
[[gnu::always_inline]] inline void DoNotOptimize(T& value) {
  twintick::hide(value);
}

[[gnu::always_inline]] inline void ClobberMemory() {
  twintick::clobber();
}

}  // namespace benchmark
