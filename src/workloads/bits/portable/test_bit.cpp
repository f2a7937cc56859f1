#include "workloads/bits/kernels.h"
#include "workloads/bits/plain.h"
#include "workloads/bits/visit.h"

namespace twintick::workloads::bits {

const char* const test_bit_kernel = "shift";

void test_each_bit(Bitmap map, Visits& visits) {
  for (std::uint32_t index = 0; index < map.size; ++index) {
    if (((map.words[index / word_bits] >> (index % word_bits)) & 1) != 0) {
      visit(visits, index);
    }
  }
}

}  // namespace twintick::workloads::bits
