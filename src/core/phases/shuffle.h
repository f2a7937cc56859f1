#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace twintick::phases {

/// Fisher and Yates. `std::shuffle` gives different orders in different standard libraries; the
/// generator's output is fixed by the standard.
template <typename T>
void shuffle(std::vector<T>& items, std::mt19937_64& random) {
  for (std::size_t size = items.size(); size > 1; --size) {
    std::swap(items[size - 1], items[static_cast<std::size_t>(random() % size)]);
  }
}

}  // namespace twintick::phases
