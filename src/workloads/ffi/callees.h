#pragma once

#include <array>
#include <cstdint>
#include <functional>

// One piece of work behind each of C++'s kinds of call: add three numbers to an accumulator and
// return it. No compiler or engine can inline any of them, and they all share the accumulator.

namespace twintick::workloads::ffi {

using Accumulate = std::uint32_t(std::uint32_t, std::uint32_t, std::uint32_t);

std::uint32_t accumulate(std::uint32_t a, std::uint32_t b, std::uint32_t c);

/// Without the accumulator, whose load and store can cost more than the call.
std::uint32_t sum(std::uint32_t a, std::uint32_t b, std::uint32_t c);

/// Distinct functions: twice as many as V8 will guess at, for one call site.
std::array<Accumulate*, 8> mixed_targets();

class Accumulator {
 public:
  virtual std::uint32_t accumulate(std::uint32_t a, std::uint32_t b, std::uint32_t c) = 0;

 protected:
  ~Accumulator() = default;
};

Accumulator& virtual_accumulator();

/// Holds a lambda, so calling it is one indirect call and not two.
std::function<Accumulate> wrapped_accumulator();

}  // namespace twintick::workloads::ffi
