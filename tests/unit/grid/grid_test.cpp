#include "model/grid.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

using twintick::model::Grid;

TEST_CASE("a grid starts zeroed and iterates with y fastest") {
  for (const auto& [x_size, y_size] : {std::pair<std::size_t, std::size_t>{100, 100}, {3, 7}}) {
    Grid<std::size_t> grid(x_size, y_size);
    CHECK(std::all_of(grid.begin(), grid.end(), [](std::size_t entry) { return entry == 0; }));
    for (std::size_t x = 0; x < x_size; ++x) {
      for (std::size_t y = 0; y < y_size; ++y) {
        grid(x, y) = x * y_size + y;
      }
    }
    std::size_t rank = 0;
    CHECK(
        std::all_of(grid.begin(), grid.end(), [&](std::size_t entry) { return entry == rank++; }));
    CHECK(rank == x_size * y_size);
  }
}

TEST_CASE("a grid whose size overflows is refused") {
  constexpr std::size_t half = std::numeric_limits<std::size_t>::max() / 2 + 1;
  CHECK_THROWS_AS(Grid<char>(half, 2), std::length_error);
}
