#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/concat.h"
#include "twintick/state.h"
#include "workloads/bits/kernels.h"

namespace twintick::workloads::bits {

struct InstructionSet {
  /// As in `Kernels`.
  std::string_view name;
  std::string_view needs;
};

/// Every target registers rows for all of these, and skips those that it cannot run.
inline constexpr auto instruction_sets = std::to_array<InstructionSet>({
    {"avx512", "a native program on x86-64 with AVX-512 VBMI2"},
    {"avx2", "a native program on x86-64 with AVX2, BMI1 and POPCNT"},
    {"neon", "a native program on 64-bit Arm"},
    {"simd128", "a wasm target"},
    {"portable", ""},
});

using RowFunction = std::function<void(State&)>;
using TimeKernels = void (*)(State&, const Kernels&);

/// `passed_over` names an instruction set that does not win at this job.
inline RowFunction with_fastest_kernels(TimeKernels time, std::string_view passed_over = {}) {
  return [time, passed_over](State& state) {
    const std::vector<Kernels> available = available_kernels();
    const Kernels& kernels = available.at(available.front().name == passed_over ? 1 : 0);
    state.label(kernels.name);
    time(state, kernels);
  };
}

/// Empty if this target has them.
inline std::string why_no_kernels(const InstructionSet& set) {
  return std::ranges::count(available_kernels(), set.name, &Kernels::name) > 0
             ? ""
             : model::concat("this kernel needs ", set.needs);
}

inline RowFunction with_kernels_for(const InstructionSet& set, TimeKernels time) {
  return [set, time](State& state) {
    for (const Kernels& kernels : available_kernels()) {
      if (kernels.name == set.name) {
        time(state, kernels);
        return;
      }
    }
    state.skip(why_no_kernels(set));
  };
}

}  // namespace twintick::workloads::bits
