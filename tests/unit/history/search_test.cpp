#include "model/input_error.h"
#include "unit/history/project.h"

namespace twintick::test {
namespace {

using history::Basis;
using history::Ends;
using Places = std::vector<Ends>;

Places steps_of(const Project& project, std::size_t series = 0) {
  return places_of(project.account().series.at(series), history::Finding::Kind::Step);
}

Project with_step_at(std::size_t step, double size = 1.05) {
  Project project;
  project.time = [=](auto&, std::size_t commit) { return commit < step ? 1 : size; };
  return project;
}

TEST_CASE("levels are the weighted means of all ways to a node") {
  // Two ways to node 2, each of variance 2, and node 3 behind it.
  const history::Levels levels(
      0, {{0, 1, {{1, 1}}}, {1, 2, {{1, 1}}}, {0, 2, {{4, 2}}}, {2, 3, {{5, 3}}}, {1, 3}, {3, 9}});
  CHECK(levels.of(2)->value == doctest::Approx(3));
  CHECK(levels.of(2)->variance == doctest::Approx(1));
  CHECK(levels.of(1)->value == doctest::Approx(1.5));
  CHECK(levels.of(1)->variance == doctest::Approx(0.75));
  CHECK(levels.of(3)->variance == doctest::Approx(4));
  CHECK(levels.between(1, 3)->value == doctest::Approx(6.5));
  CHECK(levels.between(1, 3)->variance == doctest::Approx(3.75));
  CHECK(!levels.of(9));
}

TEST_CASE("a flat history costs few comparisons, and none the second time") {
  Project project;
  project.noise = 0.001;
  project.measure(0, 99);
  CHECK(project.comparisons == 16);
  const history::Account account = project.account();
  CHECK(account.series[0].entries[1].basis == Basis::Inferred);
  CHECK(account.series[0].entries[99].basis == Basis::Measured);
  const std::size_t builds = project.builds;
  const std::string text = project.text;
  project.measure(0, 99);
  CHECK(project.builds == builds);
  CHECK(project.text == text);
}

TEST_CASE("an interrupted history goes on as if it had not been") {
  Project whole = with_step_at(37);
  whole.measure(0, 60);
  Project parts = with_step_at(37);
  parts.measure(0, 60, 3);
  CHECK(steps_of(parts).empty());
  CHECK(has_note(parts.account(), "may lie unconfirmed"));
  parts.file = history::read_file("history.jsonl", parts.text);
  parts.measure(0, 60);
  CHECK(parts.comparisons == whole.comparisons);
  CHECK(steps_of(parts) == Places{{36, 37}});
}

TEST_CASE("a commit that changes no built byte is not measured") {
  Project project = with_step_at(6);
  project.bytes = [](std::size_t commit) { return commit / 6; };
  project.measure(0, 10);
  CHECK(steps_of(project) == Places{{5, 6}});
  CHECK(project.comparisons == 1);
  project.measure(0, 11);
  CHECK(project.comparisons == 1);
  CHECK(project.account().series[0].entries[11].basis == Basis::SameBuild);
}

TEST_CASE("a revert is a step too, and needs no comparison of its own") {
  Project project;
  project.bytes = [](std::size_t commit) { return commit == 2 ? 1 : 0; };
  project.time = [](auto&, std::size_t commit) { return commit == 2 ? 2 : 1; };
  project.measure(0, 4);
  CHECK(steps_of(project) == Places{{1, 2}, {2, 3}});
  CHECK(project.account().series[0].findings[1].change.value == doctest::Approx(-1).epsilon(0.01));
}

TEST_CASE("errors do not add up where each commit is measured as it comes") {
  Project project;
  for (std::size_t last = 1; last <= 40; ++last) {
    project.measure(last - 1, last);
  }
  const auto [low, high] = *project.account().series[0].entries[40].ratio->interval;
  CHECK(high / low < 1.025);
  CHECK(project.comparisons < 50);
}

TEST_CASE("machines that disagree on a step add no finding") {
  Project project;
  for (std::size_t last = 1; last <= 16; ++last) {
    project.time = [&](auto&, std::size_t commit) { return commit < 4 ? 1 : 1.5 + last % 2 * 0.3; };
    project.measure(0, last);
  }
  const history::Account account = project.account();
  CHECK(account.series[0].findings.size() == 1);
  CHECK(account.series[0].entries[15].ratio->value == doctest::Approx(1.5).epsilon(0.02));
}

TEST_CASE("commits that do not build are gaps, and a step among them says so") {
  Project project = with_step_at(21);
  project.broken = {0, 20, 21, 22, 50};
  project.measure(0, 50);
  CHECK(steps_of(project) == Places{{19, 23}});
  const history::Account account = project.account();
  const history::Series& series = account.series[0];
  CHECK(series.curve.timed.front() == 1);
  CHECK(series.curve.timed.back() == 49);
  CHECK(series.entries[20].basis == Basis::Gap);
  CHECK(series.curve.points[20].failure == "does not build: no main");
}

TEST_CASE("if no commit builds, that is an error and nothing is kept") {
  Project project;
  project.broken = {0, 1, 2};
  CHECK_THROWS_WITH_AS(project.measure(0, 2), "does not build: no main", model::InputError);
  CHECK(project.text.empty());
}

TEST_CASE("a new commit that does not build is kept as a gap once an old one has built") {
  Project project;
  project.broken = {3};
  project.measure(0, 2);
  project.measure(0, 3);
  project.file = history::read_file("history.jsonl", project.text);
  CHECK(project.account().series[0].entries.at(3).basis == Basis::Gap);
}

TEST_CASE("a renamed benchmark ends one curve and begins another") {
  Project project;
  project.benchmarks = {"old", "new"};
  project.time = [](const std::string& name, std::size_t commit) {
    return (name == "old") != (commit < 33) ? 0 : commit < 45 ? 1 : 1.05;
  };
  project.measure(0, 60);
  CHECK(has_note(project.account(), "Perhaps renamed at c33: old to new."));
  CHECK(project.account().series[1].entries[33].ratio->value == 1);
  CHECK(steps_of(project, 1) == Places{{44, 45}});
}

TEST_CASE("a benchmark that fails for a while has a gap") {
  Project project;
  project.time = [](auto&, std::size_t commit) { return commit >= 20 && commit < 40 ? -1 : 1; };
  project.measure(0, 60);
  const history::Account account = project.account();
  CHECK(account.series[0].entries[19].basis == Basis::Measured);
  CHECK(account.series[0].curve.points[20].failure == "it crashed");
  CHECK(std::ranges::none_of(std::span(account.series[0].entries).subspan(20, 20),
                             [](const history::Entry& entry) { return entry.ratio.has_value(); }));
}

TEST_CASE("a rewritten branch keeps the points that it shares") {
  Project project = with_step_at(7);
  project.measure(0, 9);
  project.branch = "r";
  project.time = [](auto&, auto) { return 1.0; };
  project.comparisons = 0;
  project.noise = 0.001;
  project.measure(0, 7);
  CHECK(project.comparisons == 3);
  CHECK(project.account().line.name(7) == "r7");
  CHECK(steps_of(project).empty());
  CHECK(has_note(project.account(), "Left out: 5 commits"));
}

TEST_CASE("a shallow clone adds to the curve from the commits that it has") {
  Project project = with_step_at(11);
  project.measure(0, 10);
  project.shallow = true;
  project.builds = 0;
  project.broken = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  project.measure(10, 11);
  CHECK(project.builds == 2);
  CHECK(steps_of(project) == Places{{10, 11}});
  CHECK(has_note(project.account(), "shallow"));
}

TEST_CASE("an earlier start becomes what ratios divide by") {
  Project project = with_step_at(3);
  project.measure(5, 9);
  project.measure(0, 9);
  CHECK(steps_of(project) == Places{{2, 3}});
  CHECK(project.account().series[0].entries[9].ratio->value == doctest::Approx(1.05).epsilon(0.01));
}

}  // namespace
}  // namespace twintick::test
