#include <twintick/twintick.h>

#include <string>

#include "adler.h"

static void checksum_text(twintick::State& state) {
  std::string text(state.param(), 'x');
  for (auto _ : state) {
    twintick::hide(text);
    twintick::keep(adler32(text));
  }
  state.bytes_per_iteration(static_cast<double>(text.size()));
  state.checksum(adler32(text));
}
TWINTICK_BENCHMARK("adler32", checksum_text).params({64, 65536});
