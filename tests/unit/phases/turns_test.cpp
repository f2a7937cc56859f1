// A real runner under a real session, on a scripted clock with a cache that other columns empty.

#include <doctest/doctest.h>

#include "core/analysis/summary.h"
#include "core/phases/phases.h"
#include "unit/measure/scripted_machine.h"

using namespace twintick;
using namespace twintick::session;
using doctest::Approx;
using measure::test::ms;

namespace {

/// A cycle through a working set. Each step hits the cache, or misses and brings its line in.
struct Cache {
  static constexpr double hit_ns = 6;
  static constexpr double miss_ns = 100;

  double lines = 0;
  /// Once evicted, its lines are evicted again before the cycle comes back to them.
  bool stays_out = false;
  double missing = 0;

  double walk(std::uint64_t count) {
    const auto steps = static_cast<double>(count);
    const double misses = stays_out && missing > 0 ? steps : std::min(steps, missing);
    missing -= stays_out ? 0 : misses;
    return misses * miss_ns + (steps - misses) * hit_ns;
  }
};

/// Column 0 is the runner. The others only take their turns, which empties the cache.
class Host {
 public:
  Host(Cache cache, std::size_t columns, const model::Plan& plan = {})
      : cache_(cache),
        setup_(setup_for(columns, plan)),
        session_(setup_, phases::phases_for(setup_)) {}

  /// How much slower than usual the machine is, in the nth rehearsal.
  std::function<double(int)> slowdown = [](int /*rehearsal*/) { return 1.0; };

  /// Whether the other columns leave the cache alone, in the nth turn of a rehearsal; 0 is any
  /// other.
  std::function<bool(int)> spared = [](int /*turn*/) { return false; };

  /// The neighbours empty the cache even while the process waits for a request.
  bool waits_evict = false;

  std::vector<model::Round> run() {
    while (const auto request = next_request()) {
      deliver(measure::test::ask(*agent_, *request));
    }
    return session_.results().measurements.at(0).rounds;
  }

  [[nodiscard]] double spent_ns() const { return machine_.true_ns; }

 private:
  static Setup setup_for(std::size_t columns, const model::Plan& plan) {
    Setup setup{.plan = plan, .lockstep = true};
    for (std::size_t column = 0; column < columns; ++column) {
      setup.columns.push_back({std::to_string(column), {{"suite", {"native"}}}});
    }
    return setup;
  }

  void deliver(const protocol::Reply& reply) {
    Outcome outcome;
    outcome.reply = reply;
    session_.accept(outcome);
  }

  void launch() {
    cache_.missing = 0;
    agent_.emplace(machine_, std::vector<api::Row>{{"it", &definition_, {}}},
                   [this](const protocol::Reply& reply) {
                     deliver(reply);
                     return next_request();
                   });
  }

  /// Performs actions until one is a request to the runner.
  std::optional<protocol::Request> next_request() {
    for (Action action = session_.next(); action.kind != Action::Kind::Done;
         action = session_.next()) {
      const protocol::Request& request = action.request;
      Outcome outcome;
      if (action.kind == Action::Kind::Launch) {
        if (action.column == 0) {
          launch();
        }
        outcome.hello = agent_->hello();
        outcome.hello.environment.engine = "scripted";
      } else if (action.kind == Action::Kind::Request && request.benchmark != "it") {
        outcome.reply.done = true;
      } else if (action.kind == Action::Kind::Request && action.column == 0) {
        rehearsals_ += request.turn.rehearsal && !rehearsing_ ? 1 : 0;
        rehearsing_ = request.turn.rehearsal;
        cache_.missing = waits_evict && called_ ? cache_.lines : cache_.missing;
        rehearsed_turns_ = rehearsing_ ? rehearsed_turns_ + 1 : 0;
        cache_.missing = spared(rehearsed_turns_) ? 0 : cache_.missing;
        return request;
      } else if (action.kind == Action::Kind::Request) {
        // A process that has not yet warmed up has nothing in the cache to lose.
        cache_.missing = called_ ? cache_.lines : 0;
        outcome.reply = other_reply(request);
      } else if (action.column == 0) {
        called_ = false;
      }
      session_.accept(outcome);
    }
    return std::nullopt;
  }

  static protocol::Reply other_reply(const protocol::Request& request) {
    protocol::Reply reply{.iterations = 1000, .samples = 24, .batch_ns = 1 * ms};
    reply.done = request.operation == protocol::Operation::Finish;
    // The column with the finest clock is probed.
    reply.round.clock_step_ns = 1000;
    if (request.operation == protocol::Operation::Sample) {
      reply.round.samples.assign(request.turn.samples, {1000, 1 * ms});
    }
    return reply;
  }

  Cache cache_;
  Setup setup_;
  Session session_;
  measure::test::ScriptedMachine machine_;
  std::optional<measure::Agent> agent_;
  bool called_ = false;
  bool rehearsing_ = false;
  int rehearsals_ = 0;
  int rehearsed_turns_ = 0;
  Definition definition_ = measure::test::define([this](State& state) {
    called_ = true;
    machine_.slices(state, [this](std::uint64_t count, std::uint64_t /*done*/) {
      return cache_.walk(count) * (rehearsing_ ? slowdown(rehearsals_) : 1);
    });
  });
};

void check_true_figures(const std::vector<model::Round>& rounds) {
  REQUIRE(rounds.size() == 10);
  for (const model::Round& round : rounds) {
    CHECK(round.samples.size() >= 6);
    for (const double ns : analysis::times_of(round)) {
      CHECK(ns == Approx(Cache::hit_ns).epsilon(0.02));
    }
  }
}

}  // namespace

TEST_CASE("a row that turns do not harm takes a turn for each sample, with no lead-in") {
  Host host({.lines = 10}, 4);
  const auto rounds = host.run();
  check_true_figures(rounds);
  for (const model::Round& round : rounds) {
    CHECK(round.lead_in == 0);
    CHECK_FALSE(round.one_turn);
  }
  CHECK(host.spent_ns() < (600 + 520) * ms);
}

TEST_CASE("the figure is that of the program by itself, however many columns take turns") {
  for (const std::size_t columns : {1, 2, 4}) {
    for (const double lines : {1e3, 12e3, 300e3, 3e6}) {
      CAPTURE(columns);
      CAPTURE(lines);
      check_true_figures(Host({.lines = lines}, columns).run());
    }
  }
}

TEST_CASE("a working set that comes back soon gets a lead-in, and one that does not, one turn") {
  const model::Round soon = Host({.lines = 12e3}, 4).run().back();
  CHECK(soon.lead_in == 1);
  CHECK_FALSE(soon.one_turn);

  const auto never = Host({.lines = 32e3, .stays_out = true}, 4).run();
  check_true_figures(never);
  CHECK(std::ranges::all_of(never, &model::Round::one_turn));
}

TEST_CASE("one lucky turn does not pass a rehearsal in which the working set is lost") {
  Host host({.lines = 32e3, .stays_out = true}, 4);
  host.spared = [](int turn) { return turn == 3; };
  check_true_figures(host.run());
}

TEST_CASE("a rehearsal that is lucky throughout costs one round, which is marked") {
  Host host({.lines = 32e3, .stays_out = true}, 4);
  host.spared = [](int turn) { return turn > 0; };
  const auto rounds = host.run();
  CHECK(rounds.front().bias == model::Bias::High);
  CHECK(std::ranges::count_if(rounds, &model::Round::one_turn) == 9);
  CHECK(analysis::summarise(rounds).median == Approx(Cache::hit_ns).epsilon(0.02));
}

TEST_CASE("a working set that the shortest wait evicts costs the first round alone") {
  Host host({.lines = 32e3, .stays_out = true}, 4);
  host.waits_evict = true;
  const auto rounds = host.run();
  CHECK(std::ranges::count(rounds, model::Bias::High, &model::Round::bias) == 1);
  CHECK(analysis::summarise(rounds).median == Approx(Cache::hit_ns).epsilon(0.02));
}

TEST_CASE("a slow spell during one rehearsal costs one round its turns, and no more") {
  Host host({.lines = 10}, 2);
  host.slowdown = [](int rehearsal) { return rehearsal == 1 ? 2.0 : 1.0; };
  const auto rounds = host.run();
  check_true_figures(rounds);
  CHECK(std::ranges::count_if(rounds, &model::Round::one_turn) == 1);
}

TEST_CASE("a row that is far faster after a wait keeps to one turn") {
  Host host({.lines = 10}, 2);
  host.slowdown = [](int /*rehearsal*/) { return 0.1; };
  CHECK(std::ranges::all_of(host.run(), &model::Round::one_turn));
}

TEST_CASE("a first look is one round of true figures") {
  Host host({.lines = 300e3}, 2, {.procedure = {.quick = true}});
  const auto rounds = host.run();
  REQUIRE(rounds.size() == 1);
  CHECK(analysis::summarise(rounds).max == Approx(Cache::hit_ns).epsilon(0.02));
  CHECK(host.spent_ns() < (70 + 130) * ms);
}
