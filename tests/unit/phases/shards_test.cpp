#include "core/analysis/analysis.h"
#include "core/report/report.h"
#include "model/input_error.h"
#include "model/results_file.h"
#include "unit/phases/mock_host.h"

using namespace twintick;
using namespace twintick::session;
using namespace twintick::session::test;

namespace {

using Names = std::vector<std::string>;

Names names_in(const model::Results& results) {
  Names names(results.benchmarks.size());
  std::ranges::transform(results.benchmarks, names.begin(), &model::Benchmark::name);
  return names;
}

MockHost host_of(const Names& names) {
  MockHost host;
  host.benchmarks.clear();
  for (const std::string& name : names) {
    host.benchmarks.push_back(listed(name));
  }
  return host;
}

/// As they would be read from their files.
std::vector<report::NamedResults> shards_of(MockHost host, std::uint32_t count) {
  std::vector<report::NamedResults> files;
  for (std::uint32_t number = 1; number <= count; ++number) {
    host.setup.plan.shards = {{number}, count};
    const std::string name = std::to_string(number) + ".json";
    files.push_back({name, model::read_results(name, model::write_results(host.run()))});
  }
  return files;
}

}  // namespace

TEST_CASE("shards have each row once, and join in any order to what one run would give") {
  MockHost host = host_of({"a", "b", "c", "d", "e"});
  host.setup.plan.rounds = 2;
  const std::string whole = model::write_results(host.run());
  for (const std::uint32_t count : {1U, 2U, 3U, 7U}) {
    auto files = shards_of(host, count);
    std::size_t rows = 0;
    for (const report::NamedResults& file : files) {
      rows += file.results.benchmarks.size();
      CHECK(file.results.benchmarks.size() <= (5 + count - 1) / count);
    }
    CHECK(rows == 5);
    std::ranges::reverse(files);
    CHECK(model::write_results(report::join(files)) == whole);
  }
}

TEST_CASE("a family that is fitted stays in one shard") {
  MockHost host = host_of({"f/1", "f/2", "f/3", "x", "y"});
  for (std::size_t row = 0; row < 3; ++row) {
    host.benchmarks[row].benchmark.curve = model::Curve::Linear;
    host.benchmarks[row].benchmark.family = "f";
  }
  const auto files = shards_of(host, 2);
  CHECK(names_in(files[0].results) == Names{"f/1", "f/2", "f/3", "y"});
  CHECK(names_in(files[1].results) == Names{"x"});
}

TEST_CASE("a shard is judged at its share of the level, and all together by Holm's method") {
  MockHost host = host_of({"a", "b"});
  host.compare();
  // Of 20 fresh rounds, a is slower in 15 (p = 0.021) and b in 14 (p = 0.058).
  host.cost_ns = [](const Action& action) {
    const std::uint32_t round = action.round.value_or(0);
    const std::uint32_t end = action.request.benchmark == "a" ? 25 : 24;
    return action.column == 1 && round < end ? 13.0 : 10.0;
  };
  auto files = shards_of(host, 2);
  const auto cut_to_20 = [](model::Results& results) {
    for (model::Measurement& each : results.measurements) {
      each.rounds.resize(30);
    }
  };
  cut_to_20(files[0].results);
  cut_to_20(files[1].results);
  const auto fails = [](const model::Results& results) {
    return analysis::analyse(results, 0).failed;
  };
  CHECK(fails(files[0].results));
  CHECK(fails(report::join(files)));
  files[0].results.shards.value().count = 3;
  CHECK_FALSE(fails(files[0].results));
  // Two more suspects in another shard leave a with too little evidence.
  files[0].results.shards.value().count = 2;
  files[1].results.comparison.value().other_p_values = {0.5, 0.5};
  CHECK_FALSE(fails(report::join(files)));
}

TEST_CASE("an empty shard passes, and what is not of one run is refused") {
  MockHost host = host_of({"a"});
  host.compare();
  host.setup.plan.policy.usual = true;
  const auto files = shards_of(host, 2);
  CHECK(files[1].results.benchmarks.empty());
  CHECK_FALSE(analysis::analyse(files[1].results, 0).failed);
  CHECK_FALSE(report::join(files).shards);

  const auto check_refused = [&](const char* why, const auto& change) {
    auto changed = files;
    change(changed[1].results);
    CHECK_THROWS_WITH_AS(report::join(changed), doctest::Contains(why), model::InputError);
  };
  using model::Results;
  check_refused("both are shard 1", [](Results& each) { each.shards.value().numbers = {1}; });
  check_refused("of 2 shards", [](Results& each) { each.shards.value().count = 3; });
  check_refused("from z on",
                [](Results& each) { each.shards.value().selection.emplace_back("z"); });
  check_refused("commits", [](Results& each) { each.targets[1].provenance = {.commit = "f"}; });
  check_refused("margins", [](Results& each) { each.comparison.value().margin = 0.5; });
}
