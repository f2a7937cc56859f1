#include <doctest/doctest.h>

#include "core/analysis/compiler_gap.h"
#include "core/analysis/reference.h"
#include "support/made_results.h"

using namespace twintick;
using namespace twintick::analysis;

namespace {

/// The name of each one's reference, or "-".
std::string references_of(const std::vector<std::string_view>& names, std::string_view wanted) {
  std::string text;
  for (const auto& reference : find_references(names, wanted)) {
    text += text.empty() ? "" : " ";
    text += reference ? names[*reference] : "-";
  }
  return text;
}

void add_build(model::Results& results, const std::string& label, double code_bytes,
               std::vector<model::Round> rounds) {
  test::add(results, "work", "node/" + label, std::move(rounds));
  model::Target& target = results.targets.back();
  target.build = label;
  target.runs_on = "node";
  target.modules = {{"suite", "plain", 1, {}, "", {{"code_bytes", code_bytes}}}};
}

std::vector<std::size_t> beaters_of(const model::Results& results, std::size_t column) {
  return analyse(results, 0).footprints.at(column).beaten_by;
}

}  // namespace

TEST_CASE("a row's reference has the same parameters") {
  CHECK(references_of({"old/8", "old/64", "new/64", "new/9", "older/8"}, "old") ==
        "old/8 old/64 old/64 - old/8");
  CHECK(references_of({"h/old/a/1", "h/new/a/1", "h/new/b/1"}, "h/old") == "h/old/a/1 h/old/a/1 -");
  CHECK(references_of({"old/64", "new/8/64"}, "old") == "old/64 -");
  CHECK(references_of({"old/8", "old/64", "new/8"}, "old/64") == "old/64 old/64 old/64");
  CHECK(references_of({"old", "old/8", "new", "new/8", "new/9"}, "old") == "old old/8 old old/8 -");
  CHECK(references_of({"old"}, "ol") == "-");
}

TEST_CASE("a ratio to a reference comes from the samples that took turns") {
  model::Results results;
  results.relative_to = "old";
  test::add(results, "old", "native", test::steady(100));
  // The machine was three times as slow whenever these ran.
  model::Measurement& measurement = test::add(results, "new", "native", test::steady(150));
  measurement.reference = "old";
  measurement.reference_rounds = test::steady(300);
  const auto ratio = analyse(results, 0, "old").cells(1, 0).ratio;
  REQUIRE((ratio && ratio->interval));
  CHECK(ratio->value == 0.5);
  CHECK(ratio->paired);

  results.measurements[0].status = model::Status::Error;
  CHECK_FALSE(analyse(results, 0, "old").cells(1, 0).ratio);
}

TEST_CASE("a build is beaten only by one that is clearly faster and no larger") {
  model::Results results;
  add_build(results, "usual", 1000, test::steady(100));
  add_build(results, "as_fast", 900, test::steady(99));
  add_build(results, "lucky", 900, test::rounds_at({80, 80, 80, 80, 120, 120}));
  add_build(results, "large", 1001, test::steady(50));
  CHECK(beaters_of(results, 0).empty());
  add_build(results, "better", 1000, test::steady(90));
  CHECK(beaters_of(results, 0) == std::vector<std::size_t>{4});

  test::add(results, "more", "node/usual", test::steady(100));
  test::add_failure(results, "more", "node/better", model::Status::Error, "it threw");
  CHECK(beaters_of(results, 0).empty());
}

TEST_CASE("builds are weighed by what they ship, and never against sizes of the other kind") {
  model::Results results;
  add_build(results, "usual", 1000, test::steady(100));
  add_build(results, "with_symbols", 900, test::steady(50));
  add_build(results, "less_an_empty_suite", 10, test::steady(50));
  CHECK(beaters_of(results, 0) == std::vector<std::size_t>{1, 2});
  results.targets[0].modules[0].figures.push_back({"shipped_bytes", 1200});
  results.targets[1].modules[0].figures.push_back({"shipped_bytes", 5000});
  CHECK(beaters_of(results, 0).empty());
  const Analysis analysis = analyse(results, 0);
  CHECK(find_reading(analysis.cells(0, 2).readings, "code_bytes") == nullptr);
}

TEST_CASE("a build that ships clearly more is beaten unless it is faster for that") {
  model::Results results;
  const auto add_shipping = [&](double bytes, std::vector<model::Round> rounds) {
    add_build(results, std::to_string(results.targets.size()), 1, std::move(rounds));
    results.targets.back().modules[0].figures.push_back({"shipped_bytes", bytes});
    return beaters_of(results, results.targets.size() - 1);
  };
  add_shipping(104'000, test::steady(100));
  CHECK(add_shipping(151'000, test::steady(98.4)) == std::vector<std::size_t>{0});
  CHECK(add_shipping(105'000, test::steady(100)).empty());
  CHECK(add_shipping(200'000, test::steady(95)).empty());
  CHECK(add_shipping(300'000, test::rounds_at({60, 60, 60, 60, 120, 120})).empty());
}

TEST_CASE("a row's peak memory is the least of its rounds'") {
  model::Results results;
  add_build(results, "usual", 1000, test::steady(100, 2));
  results.measurements[0].rounds[0].peak_memory_bytes = 900;
  results.measurements[0].rounds[1].peak_memory_bytes = 500;
  const Analysis analysis = analyse(results, 0);
  CHECK(find_reading(analysis.cells(0, 0).readings, "peak_memory_bytes")->value == 500);
}

TEST_CASE("the same compiler is suggested for an unusual ratio, unless the run has it") {
  const auto suggests = [](double wasm_ns, const char* compiler, const char* library) {
    model::Results results;
    test::add(results, "sort", "native", test::steady(100));
    test::add(results, "sort", "node", test::steady(wasm_ns));
    results.targets[0].environment = {
        .engine = "native", .compiler = compiler, .standard_library = library};
    results.targets[1].modules.emplace_back();
    return find_compiler_gap(analyse(results, 0)).has_value();
  };
  CHECK(suggests(50, "g++ 12", "libstdc++ 12"));
  CHECK(suggests(200, "clang 14", "libstdc++ 12"));
  CHECK_FALSE(suggests(120, "g++ 12", "libstdc++ 12"));
  CHECK_FALSE(suggests(200, "clang 21", "libc++ 20"));
}
