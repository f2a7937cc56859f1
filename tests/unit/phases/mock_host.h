#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/phases/phases.h"

namespace twintick::session::test {

using model::Status;
using protocol::Operation;

inline protocol::Listed listed(const std::string& name, const std::string& variant = "plain") {
  protocol::Listed entry;
  entry.benchmark.name = name;
  entry.variant = variant;
  return entry;
}

/// Stands in for processes: every benchmark costs `cost_ns`, and `tamper` may change any outcome.
struct MockHost {
  Setup setup;
  std::vector<protocol::Listed> benchmarks{listed("a"), listed("b")};
  std::function<double(const Action&)> cost_ns = [](const Action&) { return 10.0; };
  std::function<void(const Action&, Outcome&)> tamper = [](const Action&, Outcome&) {};
  /// The actions of the rounds.
  std::vector<Action> actions;

  MockHost() {
    setup.columns = {{"native", {{"suite", {"native"}}}}, {"node", {{"suite", {"plain"}}}}};
    setup.lockstep = true;
    setup.plan.timeout_seconds = 60;
  }

  Outcome perform(const Action& action) {
    Outcome outcome;
    outcome.hello.benchmarks = benchmarks;
    const Operation operation = action.request.operation;
    if (operation == Operation::Sample || operation == Operation::Measure ||
        action.request.turn_at_once) {
      outcome.reply.round.samples.assign(action.request.turn.samples,
                                         {1000, 1000 * cost_ns(action)});
    }
    outcome.reply.done = operation == Operation::Finish || operation == Operation::Measure;
    outcome.reply.iterations = 1000;
    outcome.reply.samples = 4;
    tamper(action, outcome);
    return outcome;
  }

  model::Results run(std::size_t max_actions = 1'000'000) {
    Session session(setup, phases::phases_for(setup));
    std::set<std::uint32_t> alive;
    for (Action action = session.next();
         action.kind != Action::Kind::Done && actions.size() < max_actions;
         action = session.next()) {
      REQUIRE(alive.contains(action.column) == (action.kind != Action::Kind::Launch));
      const Outcome outcome = perform(action);
      alive.insert(action.column);
      if (action.kind == Action::Kind::Close || outcome.kind != Outcome::Kind::Ok) {
        alive.erase(action.column);
      }
      if (action.round) {
        actions.push_back(action);
      }
      session.accept(outcome);
    }
    CHECK((alive.empty() || actions.size() == max_actions));
    return session.results();
  }

  void compare() {
    setup.columns = {{"old", {{"one", {"native"}}}}, {"new", {{"other", {"native"}}}}};
    setup.sides = {{"native", "old", "new"}};
  }
};

inline const model::Measurement& find(const model::Results& results, const std::string& benchmark,
                                      const std::string& target) {
  const auto found = std::find_if(
      results.measurements.begin(), results.measurements.end(),
      [&](const auto& each) { return each.benchmark == benchmark && each.target == target; });
  REQUIRE((found != results.measurements.end()));
  return *found;
}

/// A turn for one sample, which a column is given once it has passed its rehearsal.
inline bool is_sample(const Action& action) {
  const protocol::Request& request = action.request;
  return action.kind == Action::Kind::Request && request.operation == Operation::Sample &&
         request.turn.samples == 1 && !request.turn.rehearsal;
}

}  // namespace twintick::session::test
