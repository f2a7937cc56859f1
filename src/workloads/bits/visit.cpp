#include "workloads/bits/visit.h"

#include "workloads/ballast.h"

namespace twintick::workloads::bits {

[[gnu::noinline]] void visit(Visits& visits, std::uint32_t index) {
  ballast(&visit);
  ++visits.count;
  visits.index_sum += index;
}

}  // namespace twintick::workloads::bits
