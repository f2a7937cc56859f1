#pragma once

#include "model/json/codec.h"
#include "model/profile.h"

namespace twintick::model {

template <>
inline constexpr auto names<Cause> = std::array{"",
                                                "int128",
                                                "long_double",
                                                "fma",
                                                "exceptions",
                                                "allocator",
                                                "javascript",
                                                "asyncify",
                                                "memcpy",
                                                "maths",
                                                "not_vectorised",
                                                "narrower_vectors",
                                                "baseline_tier",
                                                "standard_library",
                                                "different_code"};

template <>
inline constexpr auto names<Origin> = std::array{"own", "standard", "system", "script"};

template <>
inline constexpr auto names<Layer> =
    std::array{"", "script", "glue", "boundary", "wasm", "garbage", "engine"};

template <>
inline constexpr auto names<CodeKind> = std::array{"native", "wasm", "engine"};

template <>
inline constexpr auto fields<ProfiledFunction> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("file", self.file, sparse);
  visit("line", self.line, sparse);
  visit("origin", self.origin, sparse);
  visit("inlined", self.inlined, sparse);
  visit("cause", self.cause, sparse, "What all time in it stands for.");
  visit("baseline_share", self.baseline_share, sparse.within(0, 1),
        "Of its own samples, those in the engine's baseline tier.");
  visit("copies_memory", self.copies_memory, sparse);
  visit("asyncified", self.asyncified, sparse);
  visit("vector_lines", self.vector_lines, sparse, "Of its loops with vector arithmetic.");
  visit("code_lines", self.code_lines, sparse, "Those for which it is known to have code.");
  visit("typed_name", self.typed_name, sparse, "With the types among its template arguments.");
  visit("tiny", self.tiny, sparse, "Its code is a few instructions without a branch.");
  visit("layer", self.layer, sparse, "Which part of a call from JavaScript it is.");
};

template <>
inline constexpr auto fields<ProfiledStack> = [](auto& self, auto visit) {
  visit("frames", self.frames, required, "Positions in functions, the outermost first.");
  visit("samples", self.samples, required.within(1, always.max));
  visit("address", self.address, sparse);
  visit("vector_bits", self.vector_bits, sparse, "They lie in a loop with vectors of this width.");
  visit("lines", self.lines, sparse, "Only from a host.");
  visit("line", self.line, sparse, "In the innermost function whose origin is own.");
};

template <>
inline constexpr auto fields<Instruction> = [](auto& self, auto visit) {
  visit("address", self.address, required);
  visit("text", self.text, required);
  visit("samples", self.samples, sparse);
  visit("file", self.file, sparse);
  visit("line", self.line, sparse);
};

template <>
inline constexpr auto fields<Disassembly> = [](auto& self, auto visit) {
  visit("function", self.function, required, "A position in functions.");
  visit("kind", self.kind, required);
  visit("instructions", self.instructions, required);
};

template <>
inline constexpr auto fields<Profile> = [](auto& self, auto visit) {
  visit("reason", self.reason, sparse);
  visit("sees_inlining", self.sees_inlining, sparse, "Its stacks name inlined functions too.");
  visit("usual_ratio", self.usual_ratio, sparse.within(0, 1e18),
        "The time of the build that twintick run makes, over that of the profiled one.");
  visit("marked_ns", self.marked_ns, sparse.within(0, 1e18),
        "The fifth percentile of the marked twin's times.");
  visit("why_blind", self.why_blind, sparse, "Why it sees no inlining.");
  visit("functions", self.functions, sparse);
  visit("stacks", self.stacks, sparse);
  visit("disassemblies", self.disassemblies, sparse, "Only with --asm.");
};

}  // namespace twintick::model
