#include <cstdint>
#include <string>

#include "model/concat.h"
#include "twintick/twintick.h"
#include "workloads/bits/kernel_rows.h"
#include "workloads/bits/kernels.h"
#include "workloads/bits/plain.h"
#include "workloads/bits/time_decode.h"

namespace twintick::workloads::bits {
namespace {

void time_decode_scalar(State& state) {
  time_decode(state, decode_scalar);
}

void time_kernels_decode(State& state, const Kernels& kernels) {
  time_decode(state, kernels.decode);
}

void add_densities(const std::string& name, const RowFunction& function, Listing telling,
                   const std::string& skip = "") {
  for (const std::int64_t one_in : densities) {
    add(name, function)
        .params({one_in})
        .listing(one_in == 2 || one_in == 64 ? telling : Listing::Sweep)
        .skip(skip)
        .checksum_iterations(1);
  }
}

TWINTICK_REGISTER {
  add_densities("bits/decode_scalar", time_decode_scalar, Listing::Default);
  add_densities("bits/decode_simd", with_fastest_kernels(time_kernels_decode), Listing::Default);
  for (const InstructionSet& set : instruction_sets) {
    add_densities(model::concat("bits/", set.name, "/decode"),
                  with_kernels_for(set, time_kernels_decode), Listing::Sweep, why_no_kernels(set));
  }
}

}  // namespace
}  // namespace twintick::workloads::bits
