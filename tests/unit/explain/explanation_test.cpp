#include <doctest/doctest.h>

#include "core/explain/flame.h"
#include "core/explain/names.h"
#include "core/report/report.h"
#include "model/input_error.h"
#include "model/results_file.h"
#include "unit/explain/made_profiles.h"

using namespace twintick;
using namespace twintick::test;
using doctest::Approx;
using model::Cause;
using Causes = std::vector<Cause>;
using Names = std::vector<std::string>;

namespace {

/// Native takes 10 ns in the benchmark itself, and Node 40.
Causes causes_when_node_has(const Seen& seen, const Seen& native = natively().in(1000)) {
  Explained made;
  return made.column("native", 10, native).column("node", 40, seen).causes();
}

const ProfiledFunction loop = own("loop(int)");

Seen native_loop(const std::string& instruction) {
  return natively().in(1000, {loop}, 1).code(loop, {"xor eax, eax", instruction, "jne 0x1", "ret"});
}

Seen wasm_loop(const std::string& instruction, const ProfiledFunction& function = loop) {
  return under_wasm()
      .in(1000, {function}, 1)
      .code(function, {"loop", instruction, "br_if 0", "end"});
}

}  // namespace

TEST_CASE("both compilers' names for a function come to the same") {
  for (const auto& [whole, expected] : std::vector<std::pair<const char*, const char*>>{
           {"unsigned long long ns::spin<2ul>(unsigned long long, int)", "ns::spin<2>"},
           {"ns::(anonymous namespace)::mix(unsigned long) (.constprop.0)", "ns::mix"},
           {"std::__2::vector<int, std::__2::allocator<int>>::push_back[abi:ne190106](int const&)",
            "std::vector::push_back"},
           {"std::__cxx11::basic_string<char>::find(char) const", "std::basic_string::find"},
           {"f(int)::$_0::operator()(int) const", "f::lambda"},
           {"f(int)::'lambda0'(int)::operator()(int) const", "f::lambda"},
           {"f(int)::{lambda(int)#2}::operator()(int) const", "f::lambda"},
           {"bool operator<<int>(A<int> const&, A<int> const&)", "operator<"},
           {"A::operator<<(int)", "A::operator<<"},
           {"A::operator[](int) &", "A::operator[]"},
           {"operator new[](unsigned long)", "operator new[]"},
           {"operator_new_impl(unsigned long)", "operator_new_impl"},
           {"decltype(a < b) pick<int>(int)", "pick"},
           {"char const* A::name<std::pair<int, int>>() const", "A::name"},
           {"inflate.part.0", "inflate"},
           {"f(int)_12", "f"},
           {"operator", "operator"},
           {"<", "<"}}) {
    CHECK(explain::short_name(whole) == expected);
  }
}

TEST_CASE("a column adds up to its time, without the runner, in the order of the gap") {
  Explained made;
  made.column("native", 10,
              natively()
                  .in(600, {own("a()")})
                  .in(400, {own("b()")})
                  .in(500, {{"twintick_next_slice"}, shared("clock_gettime")})
                  .raw(500, {{"twintick::measure::Runner::step()"}, shared("malloc")}));
  made.column("node", 20, under_wasm().in(250, {own("a()")}).in(750, {own("b()")}));
  CHECK(made.names() == Names{"b", "a"});
  CHECK(made.row("a").parts[0].ns == Approx(6));
  CHECK(made.row("b").parts[0].ns == Approx(4));
  CHECK(made.row("a").parts[1].ns == Approx(5));
  CHECK(made.row("b").parts[1].ns == Approx(15));
  CHECK(made.row("b").file == "bench.cpp");
  CHECK(made.causes().empty());
  CHECK(says(made, "No known cause is recognised. The largest part, 110% of the gap, is in b"));
  CHECK_FALSE(says(made, "/home/me", "json"));
  CHECK(flame_of(made.explanation, made.explanation.columns[1]).ns == Approx(20));
  const explain::Flame difference = flame_of(made.explanation, made.explanation.gaps[0]);
  REQUIRE(difference.boxes.size() == 2);
  CHECK(difference.boxes[1].name == "b");
  CHECK(difference.boxes[1].ns == Approx(11));
}

TEST_CASE("a pattern may have stars anywhere") {
  CHECK(explain::matches_any("/emsdk/emscripten/system/lib/a.c", "x */emscripten*/system/*"));
  CHECK(explain::matches_any("__addtf3", "*tf3"));
  CHECK_FALSE(explain::matches_any("aba", "ab*ba ab *b a*c*"));
}

TEST_CASE("a function that only the new build has keeps its row, and builds are compared first") {
  Explained made;
  made.column("native/old", 10, natively().in(1000));
  made.column("native/new", 20, natively().in(500).in(500, {own("check()")}));
  made.column("node/old", 50, under_wasm().in(1000));
  made.column("node/new", 80, under_wasm().in(625).in(375, {own("check()")}));
  CHECK(made.names() == Names{"check", "bench"});
  const explain::Gap& first = made.explanation.gaps.at(0);
  CHECK(std::pair(first.slow.column, first.fast.column) ==
        std::pair<std::size_t, std::size_t>(1, 0));
  CHECK(made.explanation.gaps.size() == 4);
}

TEST_CASE("time in the runtime names its cause") {
  const auto with = [](const std::vector<ProfiledFunction>& stack) {
    return causes_when_node_has(under_wasm().in(300).in(700, stack));
  };
  CHECK(with({runtime("__udivti3"), runtime("__udivmodti4")}) == Causes{Cause::Int128});
  CHECK(with({runtime("__multf3"), runtime("__multi3")}) == Causes{Cause::LongDouble});
  CHECK(with({runtime("sqrtl")}) == Causes{Cause::LongDouble});
  CHECK(with({runtime("normalize", "libc/musl/src/math/fma.c")}) == Causes{Cause::Fma});
  CHECK(with({runtime("__cxa_allocate_exception"), runtime("malloc")}) ==
        Causes{Cause::Exceptions});
  CHECK(with({runtime("operator new(unsigned long)", "libcxx/src/new.cpp")}) ==
        Causes{Cause::Allocator});
  CHECK(with({script("(wasm to JS)"), script("draw")}) == Causes{Cause::JavaScript});
  CHECK(with({script("_emscripten_fiber_swap"), script("wrapper")}) == Causes{Cause::Asyncify});
  CHECK(with({runtime("memcmp")}) == Causes{Cause::Memcpy});
  CHECK(with({runtime("logf")}) == Causes{Cause::Maths});
  CHECK(with({runtime("std::__2::__sort<int>(int*)", "libcxx/src/algorithm.cpp")}) ==
        Causes{Cause::StandardLibrary});
  CHECK(with({runtime("qsort")}).empty());
  CHECK(with({own("log(char const*)")}).empty());
  CHECK(with({script("invoke_vi"), own("work()")}).empty());
}

TEST_CASE("a cause needs a gap, and a fair part of it") {
  const Seen allocating = under_wasm().in(500).in(500, {runtime("emscripten_builtin_malloc")});
  Explained close;
  close.column("native", 10, natively().in(1000)).column("node", 11, allocating);
  CHECK(close.causes().empty());
  CHECK(says(close, "too close to have a cause"));
  CHECK_FALSE(says(close, "allocator", "csv"));

  CHECK(causes_when_node_has(under_wasm().in(950).in(50, {runtime("__multi3")})).empty());
  // The allocator takes 8 ns in both.
  CHECK(causes_when_node_has(under_wasm().in(800).in(200, {runtime("dlmalloc")}),
                             natively().in(200).in(800, {shared("malloc"), shared("(libc.so.6)")}))
            .empty());
}

TEST_CASE("a function's code names its cause") {
  const Seen scalar = native_loop("addss xmm0, xmm1");
  const Seen packed = native_loop("addps xmm0, xmm1");
  CHECK(causes_when_node_has(wasm_loop("f32.add"), packed) == Causes{Cause::NotVectorised});
  CHECK(causes_when_node_has(wasm_loop("f32.add"), scalar).empty());
  CHECK(causes_when_node_has(wasm_loop("f32x4.add"), packed).empty());
  CHECK(causes_when_node_has(wasm_loop("f32x4.add"), native_loop("vaddps ymm0, ymm0, ymm1")) ==
        Causes{Cause::NarrowerVectors});
  Explained wasm_ahead;
  wasm_ahead.column("native", 40, scalar).column("node", 10, wasm_loop("f32x4.add"));
  CHECK(wasm_ahead.causes() == Causes{Cause::NotVectorised});
  CHECK(says(wasm_ahead, "node spends 100% in loops with 128-bit vectors"));
  CHECK(says(wasm_ahead, "-fopt-info-vec-missed"));
  CHECK_FALSE(says(wasm_ahead, "wasm_far_ahead"));
  Explained far_ahead;
  far_ahead.column("native", 40, scalar).column("node", 10, wasm_loop("f32.add"));
  CHECK(says(far_ahead, "wasm_far_ahead"));

  Seen other_loop = wasm_loop("f32x4.add");
  other_loop.profile.sees_inlining = false;
  other_loop.profile.disassemblies[0].instructions[1].line = 3;
  CHECK(causes_when_node_has(other_loop, packed) == Causes{Cause::NotVectorised});

  CHECK(causes_when_node_has(blind().in(1000, {loop}).code(loop, {"memory.copy 0, 0"}),
                             natively().in(1000, {loop, shared("memmove")})) ==
        Causes{Cause::Memcpy});
  ProfiledFunction cold = loop;
  cold.baseline_share = 0.9;
  CHECK(causes_when_node_has(wasm_loop("i32.add", cold), scalar) == Causes{Cause::BaselineTier});
  CHECK(causes_when_node_has(
            under_wasm().in(1000, {loop}).code(loop, {"global.get 1", "i32.const 2", "i32.eq"}),
            scalar) == Causes{Cause::Asyncify});
}

TEST_CASE("the report gives the build that tries a remedy, and what run's build takes") {
  Seen seen = under_wasm().in(300).in(700, {runtime("dlmalloc")});
  Explained made;
  made.column("native", 10, natively().in(1000)).column("node", 40, seen);
  CHECK(says(made, "93% of the gap is the allocator"));
  CHECK(says(made, "--build mimalloc=-sMALLOC=mimalloc"));
  CHECK(says(made, "b,node,,malloc,28,0.7,allocator,", "csv"));
  made.results.measurements[1].profile.value().usual_ratio = 0.95;
  CHECK_FALSE(says(made, "as `twintick run` builds it"));
  made.results.measurements[1].profile.value().usual_ratio = 0.5;
  CHECK(says(made, "node takes 20.0 ns as `twintick run` builds it, and 40.0 ns here"));
}

TEST_CASE("a column with a handful of samples says so, and gets no figures") {
  Explained made;
  made.column("native", 10, natively().in(1000)).column("node", 40, under_wasm().in(5));
  CHECK(made.explanation.gaps.empty());
  CHECK(says(made, "node is not profiled: only 5 samples"));
  CHECK(says(made, "b,node,,,,,,,,,\"only 5 samples", "csv"));
}

TEST_CASE("profiles survive the results file, and a damaged one is refused") {
  Explained made;
  made.column("native", 10, native_loop("addps xmm0, xmm1")).column("node", 40, wasm_loop("nop"));
  CHECK(model::read_results("f", model::write_results(made.results)) == made.results);
  made.results.measurements[0].profile.value().stacks[0].frames[0] = 99;
  CHECK_THROWS_WITH_AS(model::read_results("f", model::write_results(made.results)),
                       doctest::Contains("names none of the functions"), model::InputError);
}
