// CRoaring's decoders on the maps of `bits/decode_simd`, with its output array and its checks.

#include <roaring/bitset_util.h>
#include <roaring/isadetection.h>

#include <string>

#include "twintick/twintick.h"
#include "workloads/bits/time_decode.h"

namespace twintick::workloads::bits {
namespace {

namespace library = roaring::internal;

std::size_t decode_plain(Bitmap map, std::uint32_t* out) {
  return library::bitset_extract_setbits(map.words, map.size / word_bits, out, 0);
}

/// Told of all the room that there is, it never falls back to its scalar loop.
template <auto Extract>
std::size_t decode_with_vectors(Bitmap map, std::uint32_t* out) {
  return Extract(map.words, map.size / word_bits, out, map.size + decode_slack, 0);
}

void add_form(const std::string& form, decltype(Kernels::decode) decode) {
  add("croaring/" + form, [decode](State& state) { time_decode(state, decode); })
      .params({densities.begin(), densities.end()})
      .checksum_iterations(1);
}

TWINTICK_REGISTER {
  add_form("scalar", decode_plain);
#if CROARING_IS_X64
  if ((library::croaring_hardware_support() & library::ROARING_SUPPORTS_AVX2) != 0) {
    add_form("avx2", decode_with_vectors<library::bitset_extract_setbits_avx2>);
  }
  if ((library::croaring_hardware_support() & library::ROARING_SUPPORTS_AVX512) != 0) {
    add_form("avx512", decode_with_vectors<library::bitset_extract_setbits_avx512>);
  }
#endif
}

}  // namespace
}  // namespace twintick::workloads::bits
