#include <doctest/doctest.h>

#include <cstring>

#include "core/report/report.h"
#include "model/input_error.h"
#include "model/json/document.h"
#include "model/results_file.h"
#include "support/random_results.h"

namespace twintick::report {
namespace {

void check_every_format(const model::Results& results) {
  for (const char* format : {"table", "md", "csv", "percentiles"}) {
    if (results.comparison && format == std::string("percentiles")) {
      continue;
    }
    const std::string text = render(results, {format, "K", ""}).text;
    for (const char* fault : {"nan", "inf"}) {
      REQUIRE_MESSAGE(std::strstr(text.c_str(), fault) == nullptr, text);
    }
    REQUIRE((format == std::string("csv") || text.find_first_of("\x1b\r") == std::string::npos));
  }
  static_cast<void>(model::Document(render(results, {"view", "K", ""}).text));
  if (!results.comparison) {
    static_cast<void>(model::Document(render(results, {"gbench", "none", ""}).text));
  }
  REQUIRE((model::read_results("again", render(results, {"json", "none", ""}).text) == results));
}

std::string mutated(std::string text, test::Random& random) {
  constexpr std::array tokens{"0",    "-1",   "1e18", "1e-320", "1e308", "0.5", "4294967295", "[]",
                              "null", "true", "{}",   "\"\"",   "\\",    "\"",  "\xFF",       ","};
  const std::size_t at = random.below(text.size());
  const char* token = tokens.at(random.below(tokens.size()));
  if (random.chance(0.3)) {
    return text.replace(at, random.below(9), token);
  }
  // Replacing a whole value keeps the JSON valid, and so reaches the checks behind the parser.
  const std::size_t start = text.find_first_of(":[", at) + 1;
  return text.replace(start, text.find_first_of(",]}", start) - start, token);
}

TEST_CASE("extreme results give every format, with no NaN, infinity or control character") {
  test::RandomResults random(2);
  for (int i = 0; i < 150; ++i) {
    check_every_format(random.next());
    check_every_format(join({{"a", random.next()}, {"b", random.next()}}));
  }
}

TEST_CASE("a damaged file is refused in one line, or else gives every format") {
  test::RandomResults files(3);
  test::Random random(4);
  int accepted = 0;
  int refused = 0;
  for (int i = 0; i < 1500; ++i) {
    std::optional<model::Results> results;
    try {
      results = model::read_results("r", mutated(model::write_results(files.next()), random));
    } catch (const model::InputError& error) {
      REQUIRE(std::strpbrk(error.what(), "\n\r\x1b") == nullptr);
      ++refused;
    }
    if (results) {
      check_every_format(*results);
      ++accepted;
    }
  }
  CHECK(accepted > 100);
  CHECK(refused > 100);
}

}  // namespace
}  // namespace twintick::report
