#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "model/plan.h"
#include "model/results.h"

// `classic` runs the procedure of the program that a built-in suite takes over, with its flags and
// its output lines: a fixed plan and a report format for the ordinary runner.

namespace twintick::workloads::classic {

/// A whole-number, fractional or text flag. Its range is checked as it is read.
struct Flag {
  /// "-i,--outer-iterations".
  std::string names;
  std::string help;
  /// For a number: its bounds, inclusive.
  double min = 0;
  double max = 0;
  bool fractional = false;
  /// For text: what it may be.
  std::vector<std::string> choices;
};

/// The value of each of `Program::flags`, in order.
struct Value {
  bool given = false;
  double number = 0;
  std::string text;

  /// For a flag that is not fractional.
  template <typename Whole>
  [[nodiscard]] Whole whole_or(Whole by_default) const {
    return given ? static_cast<Whole>(number) : by_default;
  }
};

struct Job {
  model::Plan plan;
  /// Printed to standard output before measuring.
  std::string preamble;
  /// A terminal sees the elapsed time tick.
  bool ticker = false;
  /// Called when every planned benchmark is `Ok`. A skip is a usage error, with its reason.
  std::function<std::string(const model::Results&)> render;
};

/// One process that takes just these samples, with no warm-up.
model::Plan raw_plan(std::vector<std::string> names, std::uint32_t samples,
                     std::uint64_t iterations);

struct Program {
  std::string suite;
  std::string description;
  std::vector<Flag> flags;
  /// Throws model::InputError.
  Job (*make_job)(const std::vector<Value>& values);
};

/// For a static initialiser of the suite that has the procedure; returns true.
bool add(const Program& program);

}  // namespace twintick::workloads::classic
