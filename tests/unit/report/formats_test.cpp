#include <doctest/doctest.h>

#include "core/report/formats/percentile_block.h"
#include "core/report/report.h"
#include "core/report/text/numbers.h"
#include "core/report/text/unicode.h"
#include "model/input_error.h"
#include "model/results_file.h"
#include "support/made_results.h"

namespace twintick::report {
namespace {

using model::Results;
using model::Status;

std::string shown(const Results& results, const char* format = "table",
                  const char* scale = "none") {
  return render(results, {format, scale, "", "", true}).text;
}

void check_has(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, text, "\nlacks\n", part);
}

Results one_row(double ns = 10) {
  Results results;
  test::add(results, "sort", "native", test::steady(ns));
  return results;
}

Results with_counters(const std::vector<model::Counter>& counters) {
  Results results = one_row();
  for (model::Round& round : results.measurements[0].rounds) {
    round.counters = counters;
    round.bytes_per_iteration = 64;
  }
  return results;
}

TEST_CASE("times have three significant digits in any unit") {
  CHECK(time_text(0.36) == "0.360 ns");
  CHECK(time_text(999.7) == "1.00 us");
  CHECK(time_text(12'345'678) == "12.3 ms");
  CHECK(time_text(4.567e12) == "4570 s");
  CHECK(time_text(0.36, "ms") == "0.000000360 ms");
  CHECK(time_text(123'456, "ns") == "123000 ns");
  CHECK(time_text(1e-30) == "1.00e-30 ns");
  CHECK(time_text(0) == "0 ns");
}

TEST_CASE("one target gets percentiles, and several get ratios") {
  Results results = one_row();
  results.measurements[0].rounds = {test::round_of({1, 2, 3, 4, 5, 6, 7, 8, 9, 1000})};
  check_has(shown(results),
            "benchmark      min       p5      p25   median      p75      p95      p99      max  "
            "samples\n"
            "sort       1.00 ns  1.00 ns  3.00 ns  5.00 ns  8.00 ns  1.00 us  1.00 us  1.00 us  ");
  check_has(shown(results), "batch means");

  results = one_row();
  test::add(results, "sort", "node", test::rounds_at({20, 29, 21, 28, 22, 27, 23, 26, 24, 25}));
  test::add_failure(results, "call", "native", Status::Skipped, "no JavaScript here");
  test::add(results, "call", "node", test::steady(8));
  test::add_failure(results, "trap", "node", Status::Error, "unreachable");
  check_has(shown(results),
            "benchmark  native        node\n"
            "sort       10.0 ns       24.0 ns 2.45x (2.10-2.80)\n"
            "call       skipped       8.00 ns\n"
            "trap       not measured  error\n");
  check_has(shown(results), "call (native): no JavaScript here");
  check_has(shown(results), "trap (node): unreachable");
  check_has(render(results, {"table", "none", "node"}).text, "10.0 ns 0.408x");
  CHECK(render(results, {}).failed);
}

TEST_CASE("the header names each target's engine, flags, compiler, library and clock") {
  Results results = one_row();
  results.targets[0].environment = {.engine = "Node.js",
                                    .engine_version = "24.1",
                                    .engine_flags = "--liftoff",
                                    .compiler = "Clang 21",
                                    .standard_library = "libc++",
                                    .flags = "-O3",
                                    .clock = "now",
                                    .clock_step_ns = 70,
                                    .os = "Linux",
                                    .cpu = "EPYC",
                                    .cores = 2};
  results.targets[0].modules = {{"ffis", "plain", 123'456, {9e6, 1e6, 2e6}}};
  results.interrupted = true;
  for (const char* format : {"table", "md"}) {
    for (const char* part : {"Node.js 24.1", "--liftoff", "Clang 21", "libc++", "-O3", "70.0 ns",
                             "EPYC, 2 cores, Linux", "123 kB", "2.00 ms", "interrupted"}) {
      check_has(shown(results, format), part);
    }
  }
}

TEST_CASE("an error row has no time, even after good rounds") {
  Results results = one_row(12345);
  results.measurements[0].status = Status::Error;
  results.measurements[0].message = "it threw";
  for (const char* format : {"table", "percentiles", "csv", "md", "gbench", "view"}) {
    const std::string text = shown(results, format);
    check_has(text, "it threw");
    CHECK(text.find("12345") == std::string::npos);
    CHECK(text.find("12.3") == std::string::npos);
  }
}

TEST_CASE("the timeline leaves out warm-up calls that are only the clock's rounding") {
  Results results;
  model::Round round = test::round_of({12});
  round.clock_step_ns = 100e3;
  round.warmup = {{1, 100e3, {}}, {10, 0, {}}, {100'000, 3e6, {}}};
  test::add(results, "sort", "chromium", {round});
  check_has(shown(results, "view"), R"("calls":2,"position":[0,1],"ns":[30,12])");
}

TEST_CASE("every format gives a warning with its remedy") {
  Results results = one_row();
  results.measurements[0].optimised = false;
  std::vector<std::string> reports = formats();
  std::erase(reports, "speedscope");
  for (const std::string& format : reports) {
    check_has(shown(results, format.c_str()), "unoptimised");
    check_has(shown(results, format.c_str()), "Build it with -O2");
  }
}

TEST_CASE("a warning that all rows have is said once and marks none") {
  Results results;
  for (const char* name : {"a", "b", "c"}) {
    test::add(results, name, "native", test::steady(10)).optimised = false;
  }
  results.measurements[1].rounds[0].samples[0].hidden = true;
  check_has(shown(results), "!a unoptimised: every benchmark (native)\n");
  check_has(shown(results), "!b tab_hidden: b\n");
  check_has(shown(results), "100  !b\n");
}

TEST_CASE("--scale divides an instrument's counts alone, and an absent counter gives its reason") {
  using enum model::CounterKind;
  const Results results = with_counters({{"CPU cycles", "PMU", "cycles", PerIteration, 1500, ""},
                                         {"IPC", "PMU", "", Plain, 2.5, ""},
                                         {"misses", "PMU", "", PerIteration, {}, "no PMU here"},
                                         {"size", "", "", PerIteration, 4096, ""},
                                         {"rows", "", "", Rate, 2, ""},
                                         {"per row", "", "", InverseRate, 2, ""}});
  check_has(shown(results), "1500 cycles  2.50  4096  200 M/s  5.00 ns\n");
  check_has(shown(results, "table", "K"), "1.50 K cycles  2.50  4096  200 M/s  5.00 ns\n");
  check_has(shown(results), "Absent on native: misses\n     no PMU here\n");
  check_has(shown(results), "6.40 GB/s");
  CHECK(counter_text({"rare", "", "faults", PerIteration, 1.62e-7, ""}) == "1.62e-07 faults");
  check_has(shown(results, "csv", "M"), "counter:CPU cycles (M cycles)");
  check_has(shown(results, "csv", "M"), "misses: no PMU here,0.0015,2.5,,4096,200000000,5e-09\n");
}

TEST_CASE("a counter that is not finite is null, and one with a reserved name steps aside") {
  using enum model::CounterKind;
  const Results results =
      with_counters({{"bad", "", "", Plain, std::numeric_limits<double>::quiet_NaN(), ""},
                     {"none", "", "", InverseRate, 0, ""},
                     {"real_time", "", "", Plain, 7, ""}});
  check_has(shown(results, "gbench"), R"("bad":null,"none":null,"counter:real_time":7)");
  check_has(shown(results, "json"), R"("name":"bad","value":null)");
}

TEST_CASE("the percentile block averages the best and the worst runs") {
  const std::string block = percentile_block({4, 1, 3, 2}, "-7");
  check_has(block,
            "Total: 4 runs, avg. 2.500000 msecs per run. Counter: -7.\nBest run: 1.000000 msecs.\n"
            "1% Best percentile: 1.000000 msecs. 1% Worst percentile: 4.000000 msecs.\n");
  check_has(block, "75% Best percentile: 2.000000 msecs. 75% Worst percentile: 3.000000 msecs.\n");
  check_has(block, "Median run: 3.000000 msecs.\nTotal time: 10.000000\n");
}

TEST_CASE("a run of the percentiles format has one size, and never rounds to zero") {
  Results results = one_row();
  results.measurements[0].rounds.resize(1);
  results.measurements[0].rounds[0].samples = {{1000, 2e6, {}}, {1000, 2e6, {}}, {4000, 8e6, {}}};
  check_has(shown(results, "percentiles"), "scaled to 1000 iterations\nTotal: 3 runs, avg. 2.0000");
  results.measurements[0].rounds[0].samples = {{1, 0.36, {}}};
  check_has(shown(results, "percentiles"), "Best run: 0.003600 msecs.");
}

TEST_CASE("users' text cannot steer a terminal or break its columns") {
  CHECK(printable("c:\\new \"x\" é") == "c:\\new \"x\" é");
  CHECK(printable("a\x1b[2J\n\xC2\x9B\xE2\x80\xAE") == "a\\u001b[2J\\n\\u009b\\u202e");
  CHECK(valid_utf8("\xC0\xAF|\xED\xA0\x80|\xFF|\xE6\xBC") == "��|���|�|��");
  CHECK(display_width("é漢e\xCC\x81") == 4);
}

TEST_CASE("bad options are refused with the choices") {
  CHECK_THROWS_WITH(render(one_row(), {"table", "none", "bun"}),
                    "--baseline bun: no such target; use one of native");
  CHECK_THROWS_WITH(
      check_options({"gbench", "none", ""}, true),
      "--format gbench: not a format of comparisons; use one of table, csv, md, json");
  CHECK_THROWS_AS(check_options({"table", "G", ""}, false), model::InputError);
}

TEST_CASE("joined runs keep their targets apart, and their ratios are unpaired") {
  const Results results = join({{"x/a.json", one_row(0.36)}, {"x/b.json", one_row(3600)}});
  check_has(shown(results), "native (a)  native (b)\nsort       0.360 ns  ");
  check_has(shown(results), "3.60 us ~10000x");
  check_has(shown(results, "md"), "\\~10000x");
  check_has(shown(results, "csv"), ",unpaired,");
  check_has(shown(results, "json"), R"("paired":false)");
  CHECK(join({{"x/r.json", one_row()}, {"y/r.json", one_row()}}).targets[1].name ==
        "native (y/r.json)");
  CHECK(join({{"r.json", one_row()}, {"r.json", one_row()}}).targets[1].name == "native (r 2)");
  CHECK((join({{"r.json", one_row()}}) == one_row()));
}

TEST_CASE("runs that are joined again keep their names, unless another has one of them") {
  const Results both = join({{"a.json", one_row()}, {"b.json", one_row()}});
  const auto names = [&](const char* other) {
    const Results again = join({{"r.json", both}, {other, one_row()}});
    std::string all;
    for (const model::Target& target : again.targets) {
      all += target.name + "; ";
    }
    return all;
  };
  CHECK(names("c.json") == "native (a); native (b); native (c); ");
  CHECK(names("b.json") == "native (a); native (b in r); native (b); ");
}

TEST_CASE("the numbered runs of a page name their file beside any other run") {
  const Results saved = join({{"run 1", one_row()}, {"run 12", one_row()}});
  const Results again = join({{"r.json", saved}, {"run 3", one_row()}});
  CHECK(listed(again.targets, &model::Target::name) ==
        "native (run 1 in r), native (run 12 in r), native (run 3)");
}

TEST_CASE("a comparison beside another run keeps the times of its verdicts") {
  const auto rounds = [](double screening_ns, double fresh_ns) {
    std::vector<double> ns(10, screening_ns);
    ns.resize(30, fresh_ns);
    return test::rounds_at(ns);
  };
  Results compared = test::live_comparison();
  test::add(compared, "slower", "old", rounds(100, 200));
  test::add(compared, "slower", "new", rounds(150, 240));
  test::add(compared, "same", "old", rounds(30, 70));
  test::add(compared, "same", "new", rounds(30, 70));
  const Results both = join({{"c.json", compared}, {"r.json", one_row()}});
  for (const Results& results : {compared, both}) {
    const std::string table = shown(results);
    for (const char* text : {"200 ns", "240 ns", "30.0 ns"}) {
      check_has(table, text);
    }
    CHECK(table.find("70.0 ns") == std::string::npos);
  }
  check_has(render(both, {"table", "none", "old"}).text, "1.20x (1.20-1.20)");
  check_has(shown(both), "c: each row has only the rounds that gave its verdict.");
}

TEST_CASE("saved results name the baseline that they were written with") {
  Results results = one_row(10);
  test::add(results, "sort", "node", test::steady(40));
  const Results saved = model::read_results("r", render(results, {"json", "none", "node"}).text);
  CHECK(saved.baseline == "node");
  CHECK(render(saved, {}).text == render(results, {"table", "none", "node"}).text);
}

TEST_CASE("the Counter of a floating-point checksum is its value, not its bits") {
  Results results = one_row();
  for (model::Round& round : results.measurements[0].rounds) {
    round.checksum = "c004000000000000";
    round.checksum_tolerance = 1e-9;
  }
  check_has(shown(results, "percentiles"), " Counter: -2.5.\n");
}

TEST_CASE("two runs make a comparison that survives being saved") {
  Results before = one_row(10);
  test::add(before, "gone", "native", test::steady(5));
  test::add(before, "sort", "node", test::steady(5));
  Results after = one_row(20);
  test::add(after, "fresh", "native", test::steady(5));
  before.targets[0].environment.cpu = "one";
  after.targets[0].environment.cpu = "another";

  const Results results = join_as_comparison({"a.json", before}, {"b.json", after}, 0.05);
  CHECK((model::read_results("c.json", shown(results, "json")) == results));
  CHECK(render(results, {}).failed);
  const std::string csv = shown(results, "csv");
  check_has(csv, "sort,native,regressed,2,2,2,,unpaired,10,10,20,different_machine,");
  check_has(csv, "fresh,native,added,,,,");
  check_has(csv, "gone,native,removed,,,,");
  check_has(shown(results), "weaker");
  check_has(shown(results), "node is not in the other file");
  CHECK_THROWS_AS(join_as_comparison({"c", results}, {"b", after}, 0.05), model::InputError);
  CHECK_THROWS_AS(join_as_comparison({"none", {}}, {"b", after}, 0.05), model::InputError);
}

}  // namespace
}  // namespace twintick::report
