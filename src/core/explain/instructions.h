#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/profile.h"

// What a disassembly shows: x86-64 in Intel's syntax, AArch64, or wasm.

namespace twintick::explain {

/// Positions in a disassembly, both included.
struct Loop {
  std::size_t first = 0;
  std::size_t last = 0;

  [[nodiscard]] bool has(std::size_t position) const {
    return position >= first && position <= last;
  }
};

/// The shortest first, so that the first which has an instruction is its innermost.
std::vector<Loop> loops_of(const model::Disassembly& code);

/// The width of the vectors that it computes with; 0 for scalars, and for moving or clearing.
std::uint32_t vector_bits(const model::Instruction& instruction);

bool copies_memory(const model::Disassembly& wasm);
/// It starts by asking whether the stack is being rewound.
bool is_asyncified(const model::Disassembly& wasm);

}  // namespace twintick::explain
