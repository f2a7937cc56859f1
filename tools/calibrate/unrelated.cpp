// Code and data that no calibration measures. It is there to move what is linked after it.

#include <twintick/twintick.h>

#include <cstdlib>
#include <string>

namespace {

void parse(twintick::State& state) {
  static const std::string text = "3.14159e10";
  for (auto _ : state) {
    twintick::keep(std::strtod(text.c_str(), nullptr));
  }
}

}  // namespace

TWINTICK_BENCHMARK("unrelated", parse).listing(twintick::Listing::Sweep);
