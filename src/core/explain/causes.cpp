#include "core/explain/causes.h"

#include <algorithm>
#include <array>

#include "core/explain/names.h"

namespace twintick::explain {
namespace {

using model::Cause;

constexpr std::string_view maths_functions =
    "sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 "
    "log log2 log10 log1p pow cbrt sqrt hypot erf erfc tgamma lgamma fmod remainder round lround "
    "llround lrint llrint fmin fmax frexp ldexp scalbn modf fma";

/// The first that fits a function is its cause.
constexpr auto all_causes = std::to_array<CauseText>({
    {Cause::None, "", "", ""},
    {Cause::Int128, "128-bit multiplication or division in software",
     "Wasm has no instruction for either, so each is a call that works on 32-bit or 64-bit parts.",
     "Under wasm, use an algorithm whose products fit in 64 bits.", "",
     "__multi3 __muloti4 __divti3 __udivti3 __modti3 __umodti3 __udivmodti4 __divmodti4 __ashlti3 "
     "__lshrti3 __ashrti3"},
    {Cause::LongDouble, "long double in software",
     "Under wasm it has 128 bits, and every operation on it is a call.",
     "Use double; for a long sum, add a term that carries the rounding error.", "",
     "*tf3 *tf2 __trunctf* __fixtf* __fixunstf* __floatsitf __floatditf __floatunsitf "
     "__floatunditf __floattitf __floatuntitf"},
    {Cause::Fma, "fma in software",
     "Wasm has no fused multiply-add, so the C library works out the exact rounding.",
     "Write a * b + c wherever a second rounding does no harm.", "", "fma fmaf",
     "*/math/fma.c */math/fmaf.c"},
    {Cause::Exceptions, "exceptions",
     "The engine unwinds the stack for each throw, and the C++ runtime finds the handler.",
     "Return failures that are frequent, and throw only the rare ones.", "",
     "__cxa_throw __cxa_rethrow __cxa_allocate_exception __cxa_free_exception __cxa_begin_catch "
     "__cxa_end_catch __cxa_find_matching_catch* ___cxa_* ___resumeException __gxx_personality* "
     "_Unwind_* __throw_exception* invoke_v* invoke_i* invoke_j* invoke_d* invoke_f*",
     "*/cxa_exception* */cxa_personality* */libunwind/*"},
    {Cause::Allocator, "the allocator",
     "Emscripten's default, dlmalloc, is built to be small, and keeps no cache of freed blocks.",
     "Reuse memory, or link another allocator.",
     "--build usual= --build mimalloc=-sMALLOC=mimalloc",
     "malloc free calloc realloc aligned_alloc posix_memalign memalign sbrk mi_* _mi_*",
     "*/dlmalloc.c */emmalloc.c */mimalloc/*"},
    {Cause::Asyncify, "Asyncify",
     "It saves and restores every frame at each switch, and adds checks to every function "
     "that may be on the stack then.",
     "Switch less often or from a shallower stack, or use C++20 coroutines or JSPI.", "",
     "asyncify_* _asyncify_* *emscripten_fiber_swap *emscripten_sleep doRewind maybeStopUnwind "
     "finishContextSwitch trampoline handleSleep handleAsync *DataRewindFunc* getCallStackId"},
    {Cause::JavaScript, "calls into JavaScript",
     "Each call leaves wasm and converts its arguments, and the script takes its own time.",
     "Cross less often, with more work for each call. EM_JS costs less than EM_ASM or embind."},
    {Cause::Memcpy, "memcpy and its kin",
     "A copy of unknown length is a call into the engine, and the C library compares and searches "
     "without vectors.",
     "Give short copies a length that the compiler knows, or keep them out of the engine. Search "
     "long texts with <wasm_simd128.h>.",
     "--build usual= --build loops=-mno-bulk-memory-opt",
     "memcpy memset memcmp bcmp memchr memrchr strlen strnlen strcmp strncmp strchr strcpy",
     "*/musl/src/string/*"},
    {Cause::Maths, "maths functions",
     "Wasm runs musl's portable versions, where a native C library picks code for the processor.",
     "Call them less often, use their float versions, or let the compiler simplify them.",
     "--build usual= --build fast=-ffast-math", "", "*/musl/src/math/* *libm.so* *libmvec.so*"},
    {Cause::NotVectorised, "a loop that is not vectorised", "",
     "Ask the compiler for its reason, and simplify the loop or use <wasm_simd128.h>.",
     "--build 'why=-msimd128 -Rpass-analysis=loop-vectorize'", "", "",
     "Let the compiler use this processor's vectors, or ask for its reason with "
     "-fopt-info-vec-missed "
     "(GCC) or -Rpass-analysis=loop-vectorize (Clang).",
     "--build usual= --build wide=-march=native"},
    {Cause::NarrowerVectors, "a loop with narrower vectors",
     "Wasm's vectors have 128 bits, whatever the processor has.",
     "No flag widens them. To see what is left of the gap, narrow the native ones.",
     "--build usual= --build narrow=-mprefer-vector-width=128"},
    {Cause::BaselineTier, "code that is still in the engine's baseline tier",
     "An engine swaps in optimised code only when a function is entered again.",
     "Move a long loop into a function that is called many times, and leave tiering on.",
     "--targets 'native,node,optimised=node --no-liftoff'"},
    {Cause::StandardLibrary, "a different standard library",
     "The two columns run different algorithms and data structures under the same names.",
     "Build the native side with libc++ too, to see what is left of the gap.",
     "--build usual= --build same=CXX=sdk"},
    {Cause::DifferentCode, "code that the other target does not run", "",
     "Find the #if or the dispatch that chooses it, and give wasm a fast path too, as with "
     "<wasm_simd128.h>.",
     "", "", "",
     "Find the #if or the dispatch that chooses it. A flag such as -march=native may select a "
     "faster path."},
});

struct Alias {
  std::string_view name;
  std::string_view others;
};

constexpr auto aliases = std::to_array<Alias>({
    {"malloc", "emscripten_builtin_malloc dlmalloc __libc_malloc operator_new_impl"},
    {"free", "emscripten_builtin_free dlfree __libc_free cfree"},
    {"memcpy", "memmove __memcpy __memcpy_chk *emscripten_memcpy* *memory.copy*"},
    {"memset", "__memset __memset_chk *emscripten_memset* *memory.fill*"},
    {"memcmp", "bcmp __memcmpeq"},
    {"__cxa_throw", "___cxa_throw"},
});

/// Of "sin", "sinf" and "sinl".
Cause maths_cause(std::string_view name) {
  const bool has_suffix = name.ends_with('f') || name.ends_with('l');
  if (has_suffix && matches_any(name.substr(0, name.size() - 1), maths_functions)) {
    return name.ends_with('l') ? Cause::LongDouble : Cause::Maths;
  }
  return matches_any(name, maths_functions) ? Cause::Maths : Cause::None;
}

}  // namespace

const CauseText& describe(Cause cause) {
  return *std::ranges::find(all_causes, cause, &CauseText::cause);
}

Cause cause_of(const model::ProfiledFunction& function) {
  const auto first_with = [](std::string_view text, std::string_view CauseText::*patterns) {
    for (const CauseText& each : all_causes) {
      if (matches_any(text, each.*patterns)) {
        return each.cause;
      }
    }
    return Cause::None;
  };
  const Cause by_name = first_with(function.name, &CauseText::functions);
  if (function.origin == model::Origin::Script) {
    const bool serves_cpp = by_name == Cause::Exceptions || by_name == Cause::Asyncify;
    return serves_cpp ? by_name : Cause::JavaScript;
  }
  if (function.origin != model::Origin::System) {
    return Cause::None;
  }
  for (const Cause cause : {by_name, maths_cause(function.name)}) {
    if (cause != Cause::None) {
      return cause;
    }
  }
  return first_with(function.file, &CauseText::files);
}

std::string_view common_name(std::string_view name) {
  if (name.starts_with("operator new")) {
    return "malloc";
  }
  if (name.starts_with("operator delete")) {
    return "free";
  }
  for (const Alias& alias : aliases) {
    if (matches_any(name, alias.others)) {
      return alias.name;
    }
  }
  return name;
}

bool may_be_an_instruction(std::string_view name) {
  return name == "memcpy" || name == "memset";
}

}  // namespace twintick::explain
