#include <doctest/doctest.h>

#include "core/options/explain_hint.h"
#include "support/made_results.h"

using namespace twintick;

TEST_CASE("the hint names only a row that is slower, and that can be profiled") {
  model::Results results;
  const auto add_row = [&](const std::string& name, double ratio) {
    test::add(results, name, "native", test::steady(10));
    return &test::add(results, name, "node", test::steady(10 * ratio));
  };
  const auto hint = [&] {
    options::Invocation invocation;
    invocation.as_explain = {"explain"};
    return options::explain_hint(invocation, results);
  };
  add_row("same", 1.001);
  for (model::Round& round : add_row("manual", 9)->rounds) {
    round.manual_time = true;
  }
  CHECK(hint().empty());
  add_row("slower", 2);
  CHECK(hint().find("slower") != std::string::npos);
  results.targets.back().environment.engine = "Bun";
  CHECK(hint().empty());
}
