#include "workloads/bits/visit.h"

#include <utility>

#include "workloads/ballast.h"

namespace twintick::workloads::bits {
namespace {

// Not one struct, which a compiler would update as a vector, with a longer wait between visits.
std::uint32_t count = 0;
std::uint32_t index_sum = 0;

}  // namespace

[[gnu::noinline]] void visit(std::uint32_t index) {
  ballast(&visit);
  ++count;
  index_sum += index;
}

Visits take_visits() {
  return {std::exchange(count, 0), std::exchange(index_sum, 0)};
}

}  // namespace twintick::workloads::bits
