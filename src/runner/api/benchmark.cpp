#include "twintick/benchmark.h"

#include <utility>

namespace twintick {

Benchmark& Benchmark::params(const std::vector<std::int64_t>& values) {
  for (const std::int64_t value : values) {
    definition_.params.push_back({value});
  }
  return *this;
}

Benchmark& Benchmark::param_set(const std::vector<std::int64_t>& values) {
  definition_.params.push_back(values);
  return *this;
}

Benchmark& Benchmark::listing(Listing listing) {
  definition_.listing = listing;
  return *this;
}

Benchmark& Benchmark::needs(Variant variant) {
  definition_.variant = variant;
  return *this;
}

Benchmark& Benchmark::skip(const std::string& reason) {
  definition_.skip = reason;
  return *this;
}

Benchmark& Benchmark::threads(int count) {
  definition_.threads = count;
  return *this;
}

Benchmark& Benchmark::own_threads(int count) {
  definition_.own_threads = count;
  return *this;
}

Benchmark& Benchmark::setup(std::function<void(State&)> function) {
  definition_.setup = std::move(function);
  return *this;
}

Benchmark& Benchmark::teardown(std::function<void(State&)> function) {
  definition_.teardown = std::move(function);
  return *this;
}

Benchmark& Benchmark::iterations(std::uint64_t count) {
  definition_.iterations = count;
  return *this;
}

Benchmark& Benchmark::min_time(double seconds) {
  definition_.min_seconds = seconds;
  return *this;
}

Benchmark& Benchmark::rounds(int count) {
  definition_.rounds = count;
  return *this;
}

Benchmark& Benchmark::checksum_iterations(std::uint64_t count) {
  definition_.checksum_iterations = count;
  return *this;
}

Benchmark& Benchmark::manual_time() {
  definition_.manual_time = true;
  return *this;
}

Benchmark& Benchmark::unit(const std::string& unit) {
  definition_.unit = unit;
  return *this;
}

Benchmark& Benchmark::costs_more_than(const std::string& name) {
  definition_.costs_more_than = name;
  return *this;
}

Benchmark& Benchmark::loop_only() {
  definition_.loop_only = true;
  return *this;
}

}  // namespace twintick
