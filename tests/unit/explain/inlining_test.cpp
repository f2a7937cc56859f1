#include <doctest/doctest.h>

#include "core/explain/advice.h"
#include "core/explain/flame.h"
#include "core/explain/names.h"
#include "core/explain/rows.h"
#include "unit/explain/made_profiles.h"

using namespace twintick;
using namespace twintick::test;
using doctest::Approx;

namespace {

using Names = std::vector<std::string>;

ProfiledFunction copy_of(const std::string& name, std::uint32_t line, std::uint32_t code_line) {
  return with_code(inlined(own(name, line)), {code_line});
}

}  // namespace

TEST_CASE("both compilers' spellings of simple template arguments come to the same") {
  CHECK(explain::typed_name("f<long unsigned int>") == "f<unsigned long>");
  CHECK(explain::typed_name("void f<unsigned long long>(int)") == "f<unsigned long>");
  CHECK(explain::typed_name("ns::H<ns::Fast, 3ul>::run()") == "ns::H<Fast, 3>::run");
  CHECK(explain::typed_name("f<std::pair<int, int>>()") == "f");
}

TEST_CASE("an inlined function has one row, though GCC has dropped its scope") {
  Explained made;
  made.column("native", 10, natively().in(900, {inlined(own("mix", 20))}).in(100));
  made.column("node", 20, under_wasm().in(950, {own("ns::mix(int)", 21)}).in(50));
  CHECK(made.names() == Names{"ns::mix", "bench"});
  CHECK(made.row("ns::mix").parts[0].ns == Approx(9));
}

TEST_CASE("lambdas on neighbouring lines have a row each") {
  Explained made;
  made.column(
      "native", 10,
      natively().in(200, {copy_of("operator()", 0, 5)}).in(800, {copy_of("operator()", 0, 6)}));
  made.column("node", 20,
              under_wasm()
                  .in(600, {copy_of("f()::$_0::operator()()", 5, 5)})
                  .in(400, {copy_of("f()::$_1::operator()()", 6, 6)}));
  CHECK(made.names() == Names{"f::lambda (line 5)", "f::lambda (line 6)"});
  CHECK(made.row("f::lambda (line 6)").parts[0].ns == Approx(8));
}

TEST_CASE("a column that sees no inlining merges no rows of another, and says so") {
  Explained made;
  made.column("native", 10, natively().in(250, {inlined(own("a"))}).in(750, {inlined(own("b"))}));
  made.column("node", 30, blind().in(1000));
  CHECK(made.row("a").parts[0].ns == Approx(2.5));
  CHECK(made.row("b").parts[0].ns == Approx(7.5));
  CHECK(says(made, "node cannot tell an inlined function from its caller: its twin failed"));
  CHECK(says(made, "100% of the gap, is in bench"));
}

TEST_CASE("a function that is tiny in all columns is a line of its caller") {
  ProfiledFunction step = copy_of("step", 5, 6);
  step.tiny = true;
  Explained made;
  made.column("native", 10, natively().in(500, {step}).on_line(6).in(500).on_line(2));
  SUBCASE("so it has no row") {
    made.column("node", 20, under_wasm().in(1000, {step}).on_line(6));
    CHECK(made.names() == Names{"bench"});
    CHECK(says(made, "bench.cpp:6"));
    CHECK(says(made, "bench > step"));
    CHECK(explain::line_rows(made.explanation).size() == 2);
  }
  SUBCASE("but not one that is larger under wasm") {
    step.tiny = false;
    made.column("node", 20, under_wasm().in(1000, {step}));
    CHECK(made.names() == Names{"step", "bench"});
  }
}

TEST_CASE("targets that run different functions have that as the cause") {
  const ProfiledFunction fast = copy_of("crc_sse", 10, 11);
  const ProfiledFunction table = copy_of("crc_table", 30, 31);
  Seen native = natively().in(1000, {fast});
  Seen wasm = under_wasm().in(1000, {table});
  Explained made;
  SUBCASE("where one has no code for the other's") {
    made.column("native", 10, native).column("node", 110, wasm);
    CHECK(made.causes() == std::vector{model::Cause::DifferentCode});
    CHECK(says(made, "node runs crc_table (bench.cpp:30), where native runs crc_sse"));
  }
  SUBCASE("and not where only the samples differ") {
    native.position(table);
    wasm.position(fast);
    CHECK(made.column("native", 10, native).column("node", 110, wasm).causes().empty());
  }
}

TEST_CASE("targets that run different lines have those as the evidence, without strays") {
  const ProfiledFunction here = with_code(own("hash", 1), {2, 8});
  const ProfiledFunction there = with_code(own("hash", 1), {2, 3, 5});
  Explained made;
  made.column("native", 10, natively().in(900, {here}).on_line(8).in(100, {here}).on_line(2));
  made.column("node", 40, under_wasm().in(999, {there}).on_line(5).in(1, {there}).on_line(3));
  CHECK(made.causes() == std::vector{model::Cause::DifferentCode});
  CHECK(says(made, "node runs line 5 and native runs line 8."));
}

TEST_CASE("the flame graph and the sentences have the numbers of the table") {
  Explained made;
  made.column("native", 10, natively().in(1000));
  made.column("node", 40,
              under_wasm()
                  .in(200)
                  .in(700, {runtime("__umodti3"), runtime("__udivmodti4")})
                  .in(100, {runtime("__udivmodti4")}));
  for (const explain::Box& box : flame_of(made.explanation, made.explanation.columns[1]).boxes) {
    CHECK(box.own_ns == Approx(made.row(box.name).parts[1].ns));
  }
  CHECK(says(made, "__umodti3 includes its own calls of __udivmodti4"));
  CHECK(says(made, "107% of the gap is 128-bit"));
}

TEST_CASE("a remedy does not ask to change the C library") {
  const auto remedy = [](const std::vector<ProfiledFunction>& stack) {
    Explained made;
    made.column("native", 10, natively().in(1000)).column("node", 40, under_wasm().in(1000, stack));
    const explain::Gap& gap = made.explanation.gaps.at(0);
    return advice_for(made.explanation, gap, gap.findings.at(0)).remedy;
  };
  CHECK(remedy({runtime("__addtf3")}).starts_with("Use double"));
  CHECK(remedy({runtime("strtod"), runtime("__addtf3")}).starts_with("This is inside strtod"));
  CHECK(
      remedy({script("(wasm to JS)"), script("_strptime")}).starts_with("This is inside strptime"));
  CHECK(remedy({script("(wasm to JS)"), script("draw")}).starts_with("Cross less often"));
}

TEST_CASE("the listing is of the loop that the first row's samples fell in") {
  const ProfiledFunction host = own("host()");
  const std::vector<std::string> code{"loop", "i32.mul",   "br_if 0", "end",
                                      "loop", "i32.div_u", "br_if 0", "end"};
  Explained made;
  made.column(
      "native", 10,
      natively().in(900, {host, inlined(own("hot"))}).in(100, {host, inlined(own("slow"))}));
  made.column("node", 16,
              under_wasm()
                  .in(600, {host, inlined(own("hot"))}, 1)
                  .in(400, {host, inlined(own("slow"))}, 5)
                  .code(host, code));
  CHECK(says(made, "the code of slow"));
  CHECK(says(made, "i32.div_u"));
  CHECK_FALSE(says(made, "i32.mul"));
}
