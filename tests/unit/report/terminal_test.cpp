#include <doctest/doctest.h>

#include <sstream>

#include "core/report/report.h"
#include "core/report/text/unicode.h"
#include "support/made_results.h"
#include "support/random_results.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using model::Results;
using Lines = std::vector<std::string>;

std::string shown(const Results& results, Terminal terminal = {}, bool verbose = false) {
  return render(results, {.baseline = "", .verbose = verbose, .terminal = terminal}).text;
}

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

void check_fits(const std::string& text, std::size_t width) {
  for (const std::string& line : lines_of(text)) {
    REQUIRE_MESSAGE(display_width(line) <= width, line);
  }
}

/// Node takes 2, 4 and 8 times as long.
Results three_rows() {
  Results results;
  double factor = 2;
  for (const char* name : {"hash", "scan", "sort"}) {
    test::add(results, name, "native", test::steady(10));
    test::add(results, name, "node", test::steady(10 * factor));
    factor *= 2;
  }
  return results;
}

/// The ratios run from 2.00x to 8.00x.
Results eight_columns(const std::string& name) {
  Results results;
  double ns = 100;
  for (const char* target : {"native", "node", "chromium", "firefox"}) {
    for (const char* build : {"fast", "small"}) {
      test::add(results, name, text::format("{}/{}", target, build), test::steady(ns));
      ns += 100;
    }
  }
  return results;
}

TEST_CASE("the report ends with the table, each column's mean and worst row, and the warnings") {
  Results results = three_rows();
  results.measurements[0].optimised = false;
  const Lines lines = lines_of(shown(results));
  REQUIRE(lines.size() >= 10);
  CHECK(Lines(lines.end() - 8, lines.end()) ==
        Lines{"sort       10.0 ns     80.0 ns 8.00x (8.00-8.00)",
              "  A ratio is the time over that of native, with its 95% interval.", "",
              "target  geometric mean  of rows  worst  in",
              "node             4.00x        3  8.00x  sort", "",
              "!a unoptimised: hash (native). The benchmark was compiled without optimisation.",
              "Add --verbose for remedies, clocks, sizes and the other details."});
}

TEST_CASE("a column's mean leaves out rows that lacked an input") {
  Results results = three_rows();
  results.measurements[5].missing_files = {"in.txt"};
  CHECK(has(shown(results), "node             2.83x        2  4.00x  scan\n"));
}

TEST_CASE("reasons for skips are given while the screen has room, and errors always") {
  Results results = three_rows();
  test::add_failure(results, "call", "native", model::Status::Skipped, "no JavaScript here");
  test::add_failure(results, "call", "node", model::Status::Error, "it trapped");
  CHECK(has(shown(results), "no JavaScript here"));
  for (int row = 0; row < 30; ++row) {
    test::add(results, std::to_string(row), "native", test::steady(10));
  }
  CHECK_FALSE(has(shown(results), "no JavaScript here"));
  CHECK(has(shown(results), "it trapped"));
  CHECK(has(shown(results), "Add --verbose for skips"));
  CHECK(has(shown(results, {}, true), "no JavaScript here"));
}

TEST_CASE("eight columns drop detail as the terminal narrows, and keep every ratio") {
  const Results results = eight_columns("parse/64");
  CHECK(has(shown(results, {240}), "800 ns 8.00x (8.00-8.00)"));
  CHECK(has(shown(results, {140}), "800 ns 8.00x\n  Left out to fit the terminal: the intervals."));
  CHECK(has(shown(results, {83}),
            "parse/64   100 ns   2.00x    3.00x  4.00x  5.00x      6.00x      7.00x     8.00x\n"));
  CHECK(has(shown(results, {80}),
            "\n\nbenchmark  chromium/small  firefox/fast  firefox/small\n"
            "parse/64   600 ns 6.00x    700 ns 7.00x  800 ns 8.00x\n"));
  for (std::uint32_t width = 40; width < 250; width += 5) {
    const std::string text = shown(eight_columns(std::string(90, 'n')), {width});
    check_fits(text, width);
    const std::string table = text.substr(0, text.find("geometric"));
    for (int ratio = 2; ratio <= 8; ++ratio) {
      REQUIRE_MESSAGE(has(table, text::format(" {}.00x", ratio)), text);
    }
  }
}

TEST_CASE("any report fits any terminal, and colour changes nothing but its looks") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    test::Random random(seed);
    const Results results = test::RandomResults(seed).next();
    const auto width = static_cast<std::uint32_t>(40 + random.below(100));
    const bool verbose = random.chance(0.5);
    const std::string plain = shown(results, {width}, verbose);
    check_fits(plain, width);
    CHECK_FALSE(has(plain, "\x1b"));
    std::string coloured = shown(results, {width, true}, verbose);
    CHECK(has(coloured, "\x1b[1m"));
    for (std::size_t at = 0; (at = coloured.find('\x1b', at)) != std::string::npos;) {
      coloured.erase(at, coloured.find('m', at) + 1 - at);
    }
    CHECK(coloured == plain);
  }
}

TEST_CASE("text wraps at spaces and slashes, and within a word only if it must") {
  CHECK(wrapped("one two three", 7) == Lines{"one two", "three"});
  CHECK(wrapped("chromium/small", 10) == Lines{"chromium/", "small"});
  CHECK(wrapped("a 日本語です", 5) == Lines{"a", "日本", "語で", "す"});
  CHECK(wrapped("", 5) == Lines{""});
}

}  // namespace
}  // namespace twintick::report
