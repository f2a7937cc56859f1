#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Where the timed loop of one benchmark spent its time in one column. A host reports what its
// profiler saw in this shape, and core/explain/condense.h makes of that what the results keep.

namespace twintick::model {

/// A known reason for a gap between two columns. core/explain/causes.cpp describes each.
enum class Cause {
  None,
  Int128,
  LongDouble,
  Fma,
  Exceptions,
  Allocator,
  JavaScript,
  Asyncify,
  Memcpy,
  Maths,
  NotVectorised,
  NarrowerVectors,
  BaselineTier,
  StandardLibrary,
};

/// Whose code a function is.
enum class Origin {
  Own,       ///< The suite's, or a library's that was built with it.
  Standard,  ///< The C++ standard library's.
  System,    ///< The C library's, the compiler's runtime's or the engine's.
  Script,    ///< JavaScript.
};

struct ProfiledFunction {
  std::string name;
  /// Where it starts; empty and 0 if that is not known.
  std::string file = {};
  std::uint32_t line = 0;
  Origin origin = Origin::Own;
  /// This is a copy of it inside its caller.
  bool inlined = false;
  /// What all time in it stands for.
  Cause cause = Cause::None;
  /// Of its own samples, where an engine tells: those in code of the baseline tier, and those in
  /// the engine's routines for instructions such as `memory.copy`.
  std::optional<double> baseline_share = {};
  double engine_share = 0;
  /// What its code shows: `memory.copy` or `memory.fill`, Asyncify's checks, and the source lines
  /// of loops with vector arithmetic. 0 stands for any line of a system's header.
  bool copies_memory = false;
  bool asyncified = false;
  std::vector<std::uint32_t> vector_lines = {};

  bool operator==(const ProfiledFunction&) const = default;
};

struct ProfiledStack {
  /// Positions in `Profile::functions`, the outermost first.
  std::vector<std::uint32_t> frames;
  std::uint32_t samples = 0;
  /// From a host: of the instruction, in the disassembly of the innermost function that has one.
  std::uint64_t address = 0;
  /// The samples lie in a loop with vectors of this width.
  std::uint32_t vector_bits = 0;

  bool operator==(const ProfiledStack&) const = default;
};

struct Instruction {
  std::uint64_t address = 0;
  std::string text;
  std::uint32_t samples = 0;
  /// Of the source; the results keep only the line, and only in the suite's own files.
  std::string file = {};
  std::uint32_t line = 0;

  bool operator==(const Instruction&) const = default;
};

enum class CodeKind {
  Native,  ///< What the compiler made.
  Wasm,    ///< The same, for wasm.
  Engine,  ///< What an engine made of that.
};

struct Disassembly {
  /// A position in `Profile::functions`.
  std::uint32_t function = 0;
  CodeKind kind = CodeKind::Native;
  std::vector<Instruction> instructions;

  bool operator==(const Disassembly&) const = default;
};

struct Profile {
  /// Why there are no stacks.
  std::string reason;
  /// Its stacks name inlined functions too. An engine's profiler sees only those that are called.
  bool sees_inlining = false;
  std::vector<ProfiledFunction> functions = {};
  std::vector<ProfiledStack> stacks = {};
  /// Of the hottest functions. The results keep them only with `--asm`.
  std::vector<Disassembly> disassemblies = {};
  /// The time of the build that `twintick run` makes, over that of the profiled one.
  std::optional<double> usual_ratio = {};

  bool operator==(const Profile&) const = default;
};

}  // namespace twintick::model
