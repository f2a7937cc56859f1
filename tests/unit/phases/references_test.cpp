#include <doctest/doctest.h>

#include <map>

#include "core/phases/phases.h"

using namespace twintick;
using namespace twintick::session;
using protocol::Operation;

namespace {

struct Measured {
  model::Results results;
  /// The benchmark of each sample that counts, in order.
  std::vector<std::string> samples;
};

/// Runs `new/64` against `old` in one column. The benchmark `failing` is an error.
Measured run_against_old(const std::string& failing = "") {
  const Setup setup{.plan = {.filter = "new", .rounds = 3, .relative_to = "old"},
                    .columns = {{"native", {{"suite", {"native"}}}}},
                    .lockstep = true};
  Session session(setup, phases::phases_for(setup));
  Measured run;
  std::map<std::uint32_t, std::string> prepared;
  for (Action action = session.next(); action.kind != Action::Kind::Done; action = session.next()) {
    CHECK(action.column == 0);
    const protocol::Request& request = action.request;
    Outcome outcome;
    outcome.hello.benchmarks = {{{"old/8"}}, {{"old/64"}}, {{"new/64"}}};
    outcome.reply = {.iterations = 1000, .samples = 4};
    outcome.reply.done =
        request.operation != Operation::Prepare && request.operation != Operation::Sample;
    if (request.benchmark == failing && !failing.empty()) {
      outcome.reply.status = model::Status::Error;
    } else if (request.operation == Operation::Prepare) {
      prepared[action.slot] = request.benchmark;
    }
    if (request.benchmark != failing &&
        (request.operation == Operation::Sample || request.turn_at_once)) {
      CHECK(prepared[action.slot] == request.benchmark);
      outcome.reply.round.samples.assign(request.turn.samples,
                                         {1000, request.benchmark == "new/64" ? 1e3 : 4e3});
      if (request.turn.samples == 1 && !request.turn.rehearsal) {
        run.samples.push_back(request.benchmark);
      }
    }
    session.accept(outcome);
  }
  run.results = session.results();
  return run;
}

}  // namespace

TEST_CASE("a row and its reference take turns, sample by sample") {
  const Measured run = run_against_old();
  REQUIRE(run.results.targets.size() == 1);
  REQUIRE(run.results.measurements.size() == 2);
  const model::Measurement& measurement = run.results.measurements[1];
  CHECK(measurement.reference == "old/64");
  REQUIRE(measurement.reference_rounds.size() == 3);
  CHECK(measurement.reference_rounds[2].samples.size() == measurement.rounds[2].samples.size());
  CHECK(measurement.reference_rounds[2].samples[0].elapsed_ns == 4e3);

  // The reference's own row has no partner, and takes its samples in one turn.
  int turns = 0;
  for (std::size_t index = 0; index + 1 < run.samples.size(); index += 2) {
    turns += run.samples[index] != run.samples[index + 1] ? 1 : 0;
  }
  CHECK(turns == 3 * 4);
}

TEST_CASE("a row is measured in full even if its reference fails") {
  const model::Measurement measurement = run_against_old("old/64").results.measurements.at(1);
  CHECK(measurement.rounds.size() == 3);
  CHECK(measurement.reference_rounds.empty());
}
