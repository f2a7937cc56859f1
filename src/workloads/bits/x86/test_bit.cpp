#include "workloads/bits/kernels.h"
#include "workloads/bits/plain.h"
#include "workloads/bits/visit.h"

namespace twintick::workloads::bits {

const char* const test_bit_kernel = "bt";

void test_each_bit(Bitmap map, Visits& visits) {
  for (std::uint64_t index = 0; index < map.size; ++index) {
    // With a memory operand `bt` takes the offset as an index into a bit string of any length, so
    // it reads past the word that is named; the clobber tells the compiler.
    bool set = false;
    asm("btq %[index], %[first]"
        : "=@ccc"(set)
        : [first] "m"(*map.words), [index] "r"(index)
        : "memory");
    if (set) {
      visit(visits, static_cast<std::uint32_t>(index));
    }
  }
}

}  // namespace twintick::workloads::bits
