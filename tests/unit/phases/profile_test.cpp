#include "unit/phases/mock_host.h"

using namespace twintick;
using namespace twintick::session;
using namespace twintick::session::test;

TEST_CASE("each cell is profiled in a process of its own, for about a second") {
  MockHost host;
  host.setup.plan.procedure.profile = true;
  host.cost_ns = [](const Action&) { return 1000.0; };
  host.tamper = [](const Action& action, Outcome& outcome) {
    if (action.request.procedure.profile) {
      CHECK(action.request.procedure.samples == 1000U);
      outcome.profile = model::Profile{"no symbols in " + action.request.benchmark};
    }
  };
  CHECK(find(host.run(), "b", "node").profile.value().reason == "no symbols in b");
  for (const Action& action : host.actions) {
    CHECK(action.profile == (action.stage == "profiling" && action.kind == Action::Kind::Launch));
  }
  CHECK(std::ranges::count(host.actions, true, &Action::profile) == 4);
}

TEST_CASE("a profile that fails leaves the times, and gives its reason") {
  MockHost host;
  host.setup.plan.procedure.profile = true;
  host.tamper = [](const Action& action, Outcome& outcome) {
    if (action.request.procedure.profile && action.column == 1) {
      outcome = {.kind = Outcome::Kind::TimedOut};
    }
  };
  const model::Results results = host.run();
  CHECK(find(results, "a", "node").status == Status::Ok);
  CHECK(find(results, "a", "node").profile.value().reason.starts_with("profiling it timed out"));
  CHECK(find(results, "a", "native").profile.value().reason == "this target has no profiler");
}
