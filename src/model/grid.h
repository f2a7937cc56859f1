#pragma once

#include <cassert>
#include <cstddef>
#include <limits>
#include <vector>

namespace twintick::model {

/// X by Y value-initialised entries in one block. Iteration is in memory order, y fastest.
template <typename T>
class Grid {
 public:
  Grid() = default;

  /// Throws std::length_error if X times Y entries cannot be addressed.
  Grid(std::size_t x_size, std::size_t y_size)
      : x_size_(x_size), y_size_(y_size), entries_(saturating_product(x_size, y_size)) {}

  [[nodiscard]] std::size_t x_size() const { return x_size_; }
  [[nodiscard]] std::size_t y_size() const { return y_size_; }

  T& operator()(std::size_t x, std::size_t y) { return entries_[offset(x, y)]; }
  const T& operator()(std::size_t x, std::size_t y) const { return entries_[offset(x, y)]; }

  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }

 private:
  /// An overflow gives a size that the vector refuses.
  static std::size_t saturating_product(std::size_t x_size, std::size_t y_size) {
    std::size_t product = 0;
    const bool overflow = __builtin_mul_overflow(x_size, y_size, &product);
    return overflow ? std::numeric_limits<std::size_t>::max() : product;
  }

  [[nodiscard]] std::size_t offset(std::size_t x, std::size_t y) const {
    assert(x < x_size_ && y < y_size_);
    return x * y_size_ + y;
  }

  std::size_t x_size_ = 0;
  std::size_t y_size_ = 0;
  std::vector<T> entries_;
};

}  // namespace twintick::model
