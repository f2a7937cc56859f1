#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <random>

#include "model/json/number.h"
#include "model/number_text.h"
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

TEST_CASE("numbers are spelled as results files have always had them") {
  CHECK(number_text(250) == "250");
  CHECK(number_text(-0.0) == "0");
  CHECK(number_text(-1.5) == "-1.5");
  CHECK(number_text(0.1 + 0.2) == "0.30000000000000004");
  CHECK(number_text(0.0001) == "0.0001");
  CHECK(number_text(0.00001) == "1e-05");
  CHECK(number_text(0x1p53) == "9007199254740992");
  CHECK(number_text(1.5e18) == "1.5e+18");
  CHECK(number_text(5e-324) == "5e-324");
  CHECK(number_text(1.7976931348623157e308) == "1.7976931348623157e+308");
  CHECK(JsonText(std::nan("")).encoded() == "null");
}

TEST_CASE("every finite number reads back exactly") {
  std::mt19937_64 random(1);
  for (int count = 0; count < 20'000; ++count) {
    const auto value = std::bit_cast<double>(random());
    if (std::isfinite(value)) {
      REQUIRE(number_from(number_text(value)) == value);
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

TEST_CASE("text is escaped, and read back") {
  const std::string text = "c:\\new \"x\"\n\x01\u00e9\U0001F600";
  CHECK(to_text(text) == "\"c:\\\\new \\\"x\\\"\\n\\u0001\u00e9\U0001F600\"");
  CHECK(from_text<std::string>(to_text(text)) == text);
  CHECK(from_text<std::string>(R"("\u00E9\u20ac\ud83d\ude00\/")") == "\u00e9\u20ac\U0001F600/");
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
  CHECK(syntax_error_in(R"("\ud83d.")") == 7);
  CHECK(syntax_error_in(std::string(1'000'000, '[')) == max_nesting);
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
