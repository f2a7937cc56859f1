#include <doctest/doctest.h>

#include "core/analysis/analysis.h"
#include "core/report/formats/derived_json.h"
#include "core/report/report.h"
#include "core/report/text/numbers.h"
#include "model/names.h"
#include "model/results_fields.h"
#include "support/made_results.h"
#include "text/format.h"

// Every case walks the table, so that it covers a new figure too.

namespace twintick::report {
namespace {

using figures::Figure;
using figures::Reading;

/// Each figure has a value of its own, which grows with `factor`. None covers `uncovered`.
void add_side(model::Results& results, const std::string& target, double factor,
              const Figure& uncovered) {
  model::Measurement& measurement = test::add(results, "sort", target, test::steady(10));
  measurement.allocations = {1024, {311 * factor}, {313 * factor}, ""};
  for (model::Round& round : measurement.rounds) {
    round.peak_memory_bytes = static_cast<std::uint64_t>(317 * factor);
    round.first_call_ns = 353 * factor;
    round.warmup = {{.iterations = 1, .elapsed_ns = 359 * factor}};
    round.counters = {{"probes", "", "", model::CounterKind::Plain, 331 * factor, ""}};
  }
  model::Module module{"suite", "plain", static_cast<std::uint64_t>(337 * factor), {347 * factor}};
  double value = 400;
  for (const Figure& figure : figures::all()) {
    if (figure.name != uncovered.part_of) {
      module.figures.push_back({std::string(figure.name), ++value * factor});
    }
  }
  std::ranges::find(results.targets, target, &model::Target::name)->modules = {module};
}

model::Results comparison_of(const Figure& figure, double old_factor, double new_factor) {
  model::Results results = test::live_comparison();
  add_side(results, "old", old_factor, figure);
  add_side(results, "new", new_factor, figure);
  return results;
}

Reading reading_in(const model::Results& results, std::size_t column, const Figure& figure) {
  const analysis::Readings readings = analysis::analyse(results, 0).cells(0, column).readings;
  const auto found = std::ranges::find(readings, &figure, &Reading::figure);
  REQUIRE_MESSAGE((found != readings.end() && (*found)->value), "add_side stores no value for it");
  return **found;
}

std::string text_of(const model::Results& results, const std::string& format) {
  return render(results, {.format = format, .verbose = true}).text;
}

/// What the first row has in that column. No cell may hold a comma.
std::string csv_cell(const std::string& csv, const std::string& title) {
  const std::size_t row = csv.find('\n') + 1;
  const std::string header = ',' + csv.substr(0, row - 1) + ',';
  const std::string before = header.substr(0, header.find(',' + title + ','));
  REQUIRE(before != header);
  std::size_t start = row;
  for (auto skipped = std::ranges::count(before, ','); skipped > 0; --skipped) {
    start = csv.find(',', start) + 1;
  }
  return csv.substr(start, csv.find_first_of(",\n", start) - start);
}

void check_shows(const model::Results& results, const std::string& format, const Reading& reading,
                 const std::string& side) {
  const std::string text = text_of(results, format);
  const std::string value = text::format("{}", *reading.value);
  INFO(format, ":\n", text);
  if (format == "csv") {
    CHECK(csv_cell(text, side + field_name(reading, {})) == value);
  } else if (format == "json" || format == "gbench") {
    CHECK(text.find('"' + field_name(reading, {}) + "\":" + value) != std::string::npos);
  } else {
    CHECK(text.find(reading.name) != std::string::npos);
    CHECK(text.find(counter_text(reading)) != std::string::npos);
  }
}

TEST_CASE("every figure of a run is in every format, and in the page's view") {
  std::vector<std::string> all = formats();
  // That one holds profiles alone.
  std::ranges::replace(all, std::string("speedscope"), "view");
  for (const Figure& figure : figures::all()) {
    INFO(figure.name);
    model::Results results;
    add_side(results, "node", 1, figure);
    for (const std::string& format : all) {
      check_shows(results, format, reading_in(results, 0, figure), "");
    }
  }
}

TEST_CASE("a script is steady after its first call and the slow batches that follow") {
  const auto figure = std::ranges::find(figures::all(), "steady_after_ns", &Figure::name);
  model::Results results;
  for (model::Round& round : test::add(results, "call", "node", test::steady(10)).rounds) {
    round.first_call_ns = 5000;
    round.warmup = {{.iterations = 1000, .elapsed_ns = 40'000},
                    {.iterations = 1000, .elapsed_ns = 11'000},
                    {.iterations = 1000, .elapsed_ns = 90'000}};
  }
  CHECK(reading_in(results, 0, *figure).value == 45'000);
}

TEST_CASE("every figure that has changed is shown for both sides of a comparison") {
  for (const Figure& figure : figures::all()) {
    INFO(figure.name);
    const model::Results results = comparison_of(figure, 1, 2);
    const Reading before = reading_in(results, 0, figure);
    const Reading after = reading_in(results, 1, figure);
    CHECK(after.value == 2 * *before.value);
    for (const char* format : {"table", "csv", "md", "json", "view"}) {
      check_shows(results, format, before, "old_");
      check_shows(results, format, after, "new_");
    }
    for (const char* format : {"table", "md", "view"}) {
      const std::string text = text_of(results, format);
      CHECK((text.find("old " + before.name) != std::string::npos) == figure.tabulates_change);
    }
  }
}

TEST_CASE("every figure with a check fails the gate when asked to, if it rises or is lacking") {
  REQUIRE_FALSE(figures::checks().empty());
  for (const Figure& figure : figures::all()) {
    if (figure.check == nullptr) {
      continue;
    }
    INFO(figure.name);
    const auto judged = [&](model::Results results) {
      results.comparison->policy.fail_on = {figure.check->concern, model::Concern::Unchecked};
      return render(results, {});
    };
    CHECK_FALSE(render(comparison_of(figure, 1, 2), {}).failed);
    CHECK_FALSE(judged(comparison_of(figure, 1, 1)).failed);
    CHECK_FALSE(judged(comparison_of(figure, 2, 1)).failed);

    const Report rose = judged(comparison_of(figure, 1, 2));
    CHECK(rose.failed);
    CHECK(rose.text.find(figure.check->rose) != std::string::npos);
    CHECK(rose.text.find(std::string(figure.title) + " went from") != std::string::npos);
    CHECK(rose.diagnostics.find(model::name_of(figure.check->concern)) != std::string::npos);

    model::Results one_sided = test::live_comparison();
    add_side(one_sided, "old", 1, figure);
    test::add(one_sided, "sort", "new", test::steady(10));
    const Report unchecked = judged(one_sided);
    CHECK(unchecked.failed);
    CHECK(unchecked.text.find(figure.check->unmade) != std::string::npos);
    CHECK(unchecked.text.find(figure.check->lacking) != std::string::npos);
  }
}

}  // namespace
}  // namespace twintick::report
