#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <random>

#include "model/json/scalars.h"
#include "model/protocol/message_fields.h"

namespace twintick::model {
namespace {

std::size_t syntax_error_in(std::string_view text) {
  try {
    const Document document(text);
  } catch (const SyntaxError& error) {
    return error.offset();
  }
  return std::string_view::npos;
}

TEST_CASE("numbers have few digits, and whole ones no fraction") {
  CHECK(number_text(250) == "250");
  CHECK(number_text(-0.0) == "0");
  CHECK(number_text(-1.5) == "-1.5");
  CHECK(number_text(0.3) == "0.3");
  CHECK(number_text(0.1 + 0.2).starts_with("0.3000000000000000"));
  CHECK(number_text(0.0001) == "0.0001");
  CHECK(number_text(1e-7) == "1e-7");
  CHECK(number_text(0x1p53) == "9007199254740992");
  CHECK(number_text(1.5e18) == "1500000000000000000");
  CHECK(number_text(INT64_MIN) == "-9223372036854775808");
  CHECK(number_text(UINT64_MAX) == "18446744073709551615");
  CHECK(number_text(5e-324) == "5e-324");
  CHECK(number_text(1.7976931348623157e308) == "1.7976931348623157e308");
  CHECK(JsonText(std::nan("")).encoded() == "null");
}

TEST_CASE("every finite number reads back exactly") {
  std::mt19937_64 random(1);
  for (int count = 0; count < 20'000; ++count) {
    const auto value = std::bit_cast<double>(random());
    if (std::isfinite(value)) {
      REQUIRE(from_text<double>(to_text(value)) == value);
    }
  }
}

TEST_CASE("a number reads as the nearest double, and a tie as the even one") {
  CHECK(number_from("-2.50E+2") == -250);
  CHECK(number_from("9007199254740993") == 0x1p53);
  CHECK(number_from("9007199254740995") == 0x1p53 + 4);
  CHECK(number_from("9007199254740993." + std::string(2'000, '0') + "1") == 0x1p53 + 2);
  CHECK(number_from("2.4703282292062327e-324") == 0);
  CHECK(number_from("2.4703282292062328e-324") == 5e-324);
  CHECK(number_from("0e99999999999999999999") == 0);
  CHECK(std::isinf(number_from("1.7976931348623159e308")));
}

TEST_CASE("a document's numbers are exact, however long or near a double's limits") {
  CHECK(from_text<double>("0." + std::string(400, '0') + "1") == 0);
  CHECK(from_text<double>("0." + std::string(400, '0') + "1e401") == 1);
  CHECK(from_text<double>("0.0e-100") == 0);
  CHECK(from_text<double>("1e-99999999999999999999") == 0);
  CHECK(from_text<double>("9007199254740993." + std::string(2'000, '0') + "1") == 0x1p53 + 2);
  CHECK(from_text<std::int64_t>("-9007199254740991") == 1 - max_whole);
  for (const std::string& huge :
       {std::string("9e308"), std::string("1e99999999999999999999"), "1" + std::string(400, '0')}) {
    CHECK_THROWS_WITH(from_text<double>(huge), doctest::Contains("beyond 1e308"));
  }
}

TEST_CASE("a wrong value is shown in short and in ASCII") {
  CHECK_THROWS_WITH(from_text<std::vector<double>>("[1, \"\u00e9\\n\"]"),
                    "[1] is \"\\u00E9\\n\", but must be a number");
  CHECK_THROWS_WITH(from_text<double>('"' + std::string(500, 'x') + '"'),
                    doctest::Contains("xx..., but must"));
  CHECK_THROWS_WITH(from_text<double>("true"), "the document is true, but must be a number");
}

TEST_CASE("text is escaped, and read back") {
  const std::string text = "c:\\new \"x\"\n\x01\u00e9\U0001F600";
  CHECK(to_text(text) == "\"c:\\\\new \\\"x\\\"\\n\\u0001\u00e9\U0001F600\"");
  CHECK(from_text<std::string>(to_text(text)) == text);
  CHECK(from_text<std::string>(R"("\u00E9\u20ac\ud83d\ude00\/")") == "\u00e9\u20ac\U0001F600/");
  CHECK(from_text<std::string>(to_text(std::string("a\0b", 3))) == std::string("a\0b", 3));
  CHECK(to_text(std::string("a\xFF")) == "\"a\uFFFD\"");
}

TEST_CASE("what is not strict JSON is refused at its first wrong byte") {
  CHECK(syntax_error_in(R"( {"a": [1, -0.5e+3, true, null], "": {}} )") == std::string_view::npos);
  CHECK(syntax_error_in("[1,]") == 3);
  CHECK(syntax_error_in("[,1]") == 1);
  CHECK(syntax_error_in("[01]") == 2);
  CHECK(syntax_error_in("[1.]") == 3);
  CHECK(syntax_error_in("[NaN]") == 1);
  CHECK(syntax_error_in("{1:2}") == 1);
  CHECK(syntax_error_in("{} x") == 3);
  CHECK(syntax_error_in("[\"a\tb\"]") == 3);
  CHECK(syntax_error_in("[\"\xC0\x80 long\"]") == 2);
  CHECK(syntax_error_in(R"("\ud83d.")") == 1);
  CHECK(syntax_error_in(R"(["\ude00"])") == 2);
  CHECK(syntax_error_in("[-Infinity]") == 1);
  CHECK(syntax_error_in("\uFEFF[1,]") == 6);
  CHECK(syntax_error_in(std::string(1'000'000, '[')) == max_nesting);
}

TEST_CASE("a text that is cut inside a character or an escape ends too early") {
  const std::string_view whole = "[\"\U0001F600\\ud83d\\ude00\\n\",-1.5e+3,true]";
  for (std::size_t size = 0; size < whole.size(); ++size) {
    CHECK(syntax_error_in(whole.substr(0, size)) == size);
  }
}

TEST_CASE("Google Benchmark's dialect has NaN, Infinity and repeated keys") {
  const Document document(R"({"a":NaN,"b":-Infinity,"c":1,"c":2})", Dialect::GoogleBenchmark);
  const Field root(document);
  CHECK_FALSE(root.find("a"));
  CHECK_FALSE(root.find("b"));
  CHECK(root.get("c").whole(0, 9) == 1);
  CHECK(root.members().at(3).second.whole(0, 9) == 2);
}

TEST_CASE("a message of another version is read: unknown keys are ignored, missing ones default") {
  const auto hello = from_text<protocol::Hello>(
      R"({"benchmarks":[{"benchmark":{"costs_more_than":"","loop_only":false,"name":"a",)"
      R"("threads":1,"unit":""},"rounds":null,"later":{"x":[1]},"variant":"threads"}]})");
  REQUIRE(hello.benchmarks.size() == 1);
  CHECK(hello.benchmarks[0].benchmark == Benchmark{.name = "a"});
  CHECK(hello.benchmarks[0].variant == "threads");
  CHECK(hello.benchmarks[0].optimised);
  CHECK_FALSE(hello.benchmarks[0].rounds);
}

}  // namespace
}  // namespace twintick::model
