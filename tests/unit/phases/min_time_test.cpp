#include "unit/phases/mock_host.h"

using namespace twintick;
using namespace twintick::session;
using namespace twintick::session::test;

namespace {

/// A row with a least time of 30 s. A batch is 10 ms natively and 40 ms under Node, and keeps its
/// process busy for `busy_factor` times that.
struct LongRow : MockHost {
  double busy_factor = 1;

  explicit LongRow(bool lockstep) {
    setup.lockstep = lockstep;
    setup.plan.timeout_seconds = 20;
    benchmarks = {listed("a")};
    benchmarks[0].min_seconds = 30;
    cost_ns = [](const Action& action) { return action.column == 0 ? 1e4 : 4e4; };
    tamper = [this](const Action& action, Outcome& outcome) {
      std::vector<model::Sample>& samples = outcome.reply.round.samples;
      if (action.request.operation == Operation::Measure) {
        samples.assign(action.request.procedure.samples.value_or(4),
                       {1000, 1000 * cost_ns(action)});
      }
      outcome.reply.batch_ns = busy_factor * 1000 * cost_ns(action);
      outcome.seconds = outcome.reply.batch_ns * static_cast<double>(samples.size()) / 1e9;
      if (outcome.seconds > action.timeout_seconds.value_or(1e9)) {
        outcome = {.kind = Outcome::Kind::TimedOut};
      }
    };
  }
};

double seconds_of(const model::Results& results, const std::string& target) {
  const model::Measurement& measurement = find(results, "a", target);
  REQUIRE(measurement.status == Status::Ok);
  double ns = 0;
  for (const model::Round& round : measurement.rounds) {
    for (const model::Sample& sample : round.samples) {
      ns += sample.elapsed_ns;
    }
  }
  return ns / 1e9;
}

}  // namespace

TEST_CASE("a least time is paid once for each column, and the time-out leaves room for it") {
  for (const bool lockstep : {true, false}) {
    for (const auto rounds : {std::optional<std::uint32_t>(), {1U}, {20U}}) {
      LongRow host(lockstep);
      host.setup.plan.rounds = rounds;
      const model::Results results = host.run();
      for (const char* const target : {"native", "node"}) {
        CHECK(seconds_of(results, target) >= 30);
        CHECK(seconds_of(results, target) < 32);
      }
    }
  }
}

TEST_CASE("a row that is mostly paused gives up at five times its least time") {
  for (const bool lockstep : {true, false}) {
    LongRow host(lockstep);
    host.busy_factor = 10;
    CHECK(seconds_of(host.run(), "native") == doctest::Approx(15).epsilon(0.05));
  }
}

TEST_CASE("a first look leaves a least time out") {
  LongRow host(true);
  host.setup.plan.procedure.quick = true;
  CHECK(seconds_of(host.run(), "native") < 1);
}
