#include <twintick/twintick.h>

#include "codec.h"

namespace {

void encode_bytes(twintick::State& state) {
  std::string input(4096, '\0');
  for (std::size_t at = 0; at < input.size(); ++at) {
    input[at] = static_cast<char>(at * 7);
  }
  for (auto _ : state) {
    twintick::keep(encode(input));
  }
  state.bytes_per_iteration(static_cast<double>(input.size()));
}

// The script has a row of this name too, so the two stand side by side.
TWINTICK_BENCHMARK("encode/wasm", encode_bytes);

}  // namespace
