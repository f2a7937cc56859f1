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
  DifferentCode,
};

/// Whose code a function is.
enum class Origin {
  Own,       ///< The suite's, or a library's that was built with it.
  Standard,  ///< The C++ standard library's.
  System,    ///< The C library's, the compiler's runtime's or the engine's.
  Script,    ///< JavaScript.
};

/// Which part of a call from JavaScript a function is. Those of other benchmarks have none.
enum class Layer { None, Script, Glue, Boundary, Wasm, Garbage, Engine };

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
  /// Of its own samples, where an engine tells: those in code of the baseline tier.
  std::optional<double> baseline_share = {};
  /// What its code shows: `memory.copy` or `memory.fill`, Asyncify's checks, and the source lines
  /// of loops with vector arithmetic. 0 stands for any line of a system's header.
  bool copies_memory = false;
  bool asyncified = false;
  std::vector<std::uint32_t> vector_lines = {};
  /// The lines of its file for which it has code, as far as that has been read.
  std::vector<std::uint32_t> code_lines = {};
  /// Its name with the types among its template arguments, if it has simple ones.
  std::string typed_name = {};
  /// Where its code has been read: whether that is a few instructions without a branch.
  std::optional<bool> tiny = {};
  Layer layer = Layer::None;

  bool operator==(const ProfiledFunction&) const = default;
};

struct ProfiledStack {
  /// Positions in `Profile::functions`, the outermost first.
  std::vector<std::uint32_t> frames;
  std::uint32_t samples = 0;
  /// Of the instruction, in the innermost function that is called. The results keep it with
  /// `--asm`.
  std::uint64_t address = 0;
  /// The samples lie in a loop with vectors of this width.
  std::uint32_t vector_bits = 0;
  /// From a host: the line that each frame has reached in its function's file, or 0.
  std::vector<std::uint32_t> lines = {};
  /// What the results keep of those: that of the innermost of the suite's own functions.
  std::uint32_t line = 0;

  bool operator==(const ProfiledStack&) const = default;
};

struct Instruction {
  std::uint64_t address = 0;
  std::string text;
  std::uint32_t samples = 0;
  /// Of the source; the results keep them only for the suite's own files.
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
  /// Its stacks name inlined functions too.
  bool sees_inlining = false;
  std::vector<ProfiledFunction> functions = {};
  std::vector<ProfiledStack> stacks = {};
  /// Of the hottest functions. The results keep them only with `--asm`.
  std::vector<Disassembly> disassemblies = {};
  /// The time of the build that `twintick run` makes, over that of the profiled one.
  std::optional<double> usual_ratio = {};
  /// Under wasm: the fifth percentile of the times of the twin that has placed the samples within
  /// functions, or why there is no such twin.
  std::optional<double> marked_ns = {};
  std::string why_blind = {};

  bool operator==(const Profile&) const = default;
};

}  // namespace twintick::model
