#pragma once

#include <map>
#include <string>

namespace benchmark {

/// A number that a benchmark reports. The flags apply to its sum over the threads.
class Counter {
 public:
  enum Flags : unsigned {
    kDefaults = 0,
    kIsRate = 1,
    kAvgThreads = 2,
    kIsIterationInvariant = 4,
    kAvgIterations = 8,
    kInvert = 0x80000000,
    kAvgThreadsRate = kAvgThreads + kIsRate,
    kIsIterationInvariantRate = kIsIterationInvariant + kIsRate,
    kAvgIterationsRate = kAvgIterations + kIsRate,
  };
  enum OneK { kIs1000 = 1000, kIs1024 = 1024 };

  Counter(double initial = 0, Flags how = kDefaults, OneK thousand = kIs1000)
      : value(initial), flags(how), oneK(thousand) {}

  operator double&() { return value; }
  operator const double&() const { return value; }

  double value;
  Flags flags;
  OneK oneK;
};

constexpr Counter::Flags operator|(Counter::Flags left, Counter::Flags right) {
  return static_cast<Counter::Flags>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

using UserCounters = std::map<std::string, Counter>;

}  // namespace benchmark
