#pragma once

#include <atomic>

namespace twintick::workloads::yield::scheduler {

/// Wasm has no atomic store weaker than a sequentially consistent one. Firefox follows that with
/// `mfence`, which costs several times as much as an exchange.
#ifdef __wasm__
inline constexpr bool every_store_is_fenced = true;
#else
inline constexpr bool every_store_is_fenced = false;
#endif

/// A store with at least release order, in the way that costs least.
template <typename T>
[[gnu::always_inline]] inline void store_release(std::atomic<T>& target, T value) {
  if constexpr (every_store_is_fenced) {
    target.exchange(value);
  } else {
    target.store(value, std::memory_order_release);
  }
}

}  // namespace twintick::workloads::yield::scheduler
