#include "model/memory.h"
#include "unit/phases/mock_host.h"

using namespace twintick;
using namespace twintick::session;
using namespace twintick::session::test;

TEST_CASE("allocations are what a longer call adds, counted in processes that timed nothing") {
  MockHost host;
  host.setup.plan.procedure.allocations = true;
  std::map<std::uint32_t, bool> has_timed;
  host.tamper = [&](const Action& action, Outcome& outcome) {
    const model::Procedure& procedure = action.request.procedure;
    bool& timed = has_timed[action.column];
    timed = action.kind != Action::Kind::Launch && (timed || is_sample(action));
    if (procedure.allocations) {
      CHECK_FALSE(timed);
      // Each call starts with 100 of its own.
      const double count = 3 + 100 / static_cast<double>(procedure.iterations.value());
      outcome.reply.round.samples = {{procedure.iterations.value()}};
      outcome.reply.round.counters = {
          {.name = std::string(model::allocations_counter), .instrument = "heap", .value = count},
          {.name = std::string(model::allocated_bytes_counter),
           .instrument = "heap",
           .value = 8 * count}};
    }
  };
  const model::Allocations counted = find(host.run(), "b", "node").allocations.value();
  CHECK(counted.counts == std::vector<double>(3, 3));
  CHECK(counted.bytes == std::vector<double>(3, 24));
}

TEST_CASE("a process that ends while it counts leaves the times, and gives its reason") {
  MockHost host;
  host.setup.plan.procedure.allocations = true;
  host.tamper = [](const Action& action, Outcome& outcome) {
    if (action.request.procedure.allocations) {
      outcome = {.kind = Outcome::Kind::Crashed, .message = "gone"};
    }
  };
  const model::Measurement measurement = find(host.run(), "a", "native");
  CHECK(measurement.status == Status::Ok);
  CHECK(measurement.rounds.size() == 10);
  CHECK(measurement.allocations.value().reason == "the process that counts them ended: gone");
}
