// Real runners under a real session, on scripted clocks, with work that few iterations do.

#include <doctest/doctest.h>

#include <deque>
#include <random>

#include "core/analysis/analysis.h"
#include "core/phases/phases.h"
#include "unit/measure/scripted_machine.h"

using namespace twintick;
using namespace twintick::session;
using doctest::Approx;
using measure::test::ms;

namespace {

constexpr double usual_ns = 25;

/// One process, with what a benchmark keeps in static variables.
struct Scripted : measure::test::ScriptedMachine {
  std::size_t column = 0;
  std::uint64_t iterations_so_far = 0;
  /// In which the process did not run.
  double idle_ns = 0;
  bool has_cpu_clock = true;
  std::uint64_t peak_bytes = 0;

  std::optional<double> cpu_ns() override {
    return has_cpu_clock ? std::optional(true_ns - idle_ns) : std::nullopt;
  }
  std::optional<std::uint64_t> peak_memory_bytes() override { return peak_bytes; }
  double wait(double ns) {
    idle_ns += ns;
    return ns;
  }
};

/// What `count` iterations take beyond the usual, after `done` in this call.
using Extra = std::function<double(Scripted&, std::uint64_t count, std::uint64_t done)>;

double multiples(std::uint64_t period, std::uint64_t count, std::uint64_t done) {
  const std::uint64_t passed = (done + count) / period - done / period;
  return static_cast<double>(passed);
}

Extra every(std::uint64_t period, double heavy_ns) {
  return
      [=](Scripted&, auto count, auto done) { return heavy_ns * multiples(period, count, done); };
}

/// The same for a counter that goes on from call to call.
Extra every_lasting(std::uint64_t period, double heavy_ns) {
  return [=](Scripted& process, auto count, auto /*done*/) {
    return heavy_ns * multiples(period, count, process.iterations_so_far);
  };
}

/// Events of this length that come at random, so many in a second.
double by_chance(std::mt19937& random, std::uint64_t count, double per_second, double ns) {
  double total_ns = 0;
  double left = static_cast<double>(count) * usual_ns / 1e9 * per_second;
  while (left > 0) {
    total_ns += random() / 4294967296.0 < std::min(left, 0.05) ? ns : 0;
    left -= 0.05;
  }
  return total_ns;
}

/// Only one runner can be in the middle of a call, so several columns do not take turns.
class Host {
 public:
  explicit Host(Extra extra) : extra_(std::move(extra)) {
    setup.columns = {{"native", {{"suite", {"native"}}}}};
    setup.lockstep = true;
    setup.plan.rounds = 6;
  }

  Setup setup;
  bool has_cpu_clock = true;
  bool sliced = true;
  /// A longer call fails.
  std::uint64_t most_iterations = 1ULL << 40U;
  Definition definition = measure::test::define([this](State& state) { run(state); });
  /// With what an interruption would leave.
  std::function<void(const model::Results&)> on_reply;
  double probing_ns = 0;

  model::Results run() {
    session_.emplace(setup, phases::phases_for(setup));
    processes_.resize(setup.columns.size());
    while (const auto request = next_request()) {
      const double began_ns = current_->true_ns;
      const protocol::Reply reply = measure::test::ask(*agents_.at(current_), *request);
      probing_ns += request->procedure.probe ? current_->true_ns - began_ns : 0;
      deliver(reply);
    }
    return session_->results();
  }

  analysis::Summary summary() { return analysis::summarise(run().measurements.at(0).rounds); }

 private:
  void run(State& state) {
    Scripted& process = *current_;
    if (state.iterations() > most_iterations) {
      return state.fail("out of memory");
    }
    const auto cost_ns = [&](std::uint64_t count, std::uint64_t done) {
      const double ns = usual_ns * static_cast<double>(count) + extra_(process, count, done);
      process.iterations_so_far += count;
      return ns;
    };
    if (sliced) {
      return process.slices(state, cost_ns);
    }
    state.start();
    process.true_ns += cost_ns(state.iterations(), 0);
    state.stop();
  }

  void deliver(const protocol::Reply& reply) {
    Outcome outcome;
    outcome.reply = reply;
    session_->accept(outcome);
    if (on_reply) {
      on_reply(session_->results());
    }
  }

  std::optional<protocol::Request> next_request() {
    for (Action action = session_->next(); action.kind != Action::Kind::Done;
         action = session_->next()) {
      Outcome outcome;
      if (action.kind == Action::Kind::Launch) {
        outcome.hello = launch(action.column).hello();
        outcome.hello.environment.engine = "scripted";
      } else if (action.kind == Action::Kind::Request && action.request.benchmark == "it") {
        current_ = processes_[action.column];
        return action.request;
      }
      outcome.reply.done = true;
      session_->accept(outcome);
    }
    return std::nullopt;
  }

  measure::Agent& launch(std::size_t column) {
    Scripted& process = all_processes_.emplace_back();
    process.column = column;
    process.has_cpu_clock = has_cpu_clock;
    processes_[column] = &process;
    const auto exchange = [this](const protocol::Reply& reply) {
      deliver(reply);
      return next_request();
    };
    const std::vector<api::Row> rows{{"it", &definition, {}}};
    return *(agents_[&process] = std::make_unique<measure::Agent>(process, rows, exchange));
  }

  Extra extra_;
  std::optional<Session> session_;
  std::deque<Scripted> all_processes_;
  std::map<Scripted*, std::unique_ptr<measure::Agent>> agents_;
  std::vector<Scripted*> processes_;
  Scripted* current_ = nullptr;
};

auto near(double value, double share) {
  return Approx(value).epsilon(share).scale(0);
}

}  // namespace

TEST_CASE("the time takes in heavy iterations, however far apart and however heavy") {
  for (const std::uint64_t period : {9'000, 31'000, 52'000, 100'000, 400'000, 4'000'000}) {
    for (const double factor : {0.15, 1.0, 9.0}) {
      for (const auto make : {every, every_lasting}) {
        CAPTURE(period);
        CAPTURE(factor);
        Host host(make(period, factor * usual_ns * static_cast<double>(period)));
        host.setup.lockstep = period % 100'000 == 0;
        host.setup.plan.rounds = 3;
        CHECK(host.summary().time == near(usual_ns * (1 + factor), 0.06));
      }
    }
  }
}

TEST_CASE("the pause is named, and the percentiles still describe short batches") {
  for (const bool has_cpu_clock : {true, false}) {
    Host host(every_lasting(400'000, 10 * ms));
    host.has_cpu_clock = has_cpu_clock;
    const analysis::Summary summary = host.summary();
    CHECK(summary.median == near(usual_ns, 0.01));
    CHECK(summary.cpu.value_or(50) == near(50, 0.01));
    REQUIRE(summary.pauses);
    CHECK(summary.pauses->ns == near(10 * ms, 0.01));
    CHECK(summary.pauses->share == near(0.5, 0.01));
    CHECK(summary.pauses->every == near(400'000, 0.01));
  }
}

TEST_CASE("a pause that is nearly all of the time is named too, and soon") {
  Host host(every(20'000, 20 * ms));
  const model::Results results = host.run();
  const std::vector<model::Round>& rounds = results.measurements.at(0).rounds;
  const analysis::Summary summary = analysis::summarise(rounds);
  CHECK(summary.time == near(1025, 0.02));
  CHECK(summary.pauses.value().ns == near(20 * ms, 0.01));
  CHECK(analysis::Spikes(rounds[1].samples, analysis::Count::Elapsed).total_ns() < 150 * ms);
  CHECK(host.probing_ns < 4000 * ms);
}

TEST_CASE("work that comes in every batch is counted, and is no pause") {
  const analysis::Summary summary = Host(every(20'000, 0.5 * ms)).summary();
  CHECK(summary.time == near(50, 0.02));
  CHECK_FALSE(summary.pauses);
}

TEST_CASE("a burst of heavy iterations counts as one") {
  Host host([](Scripted&, std::uint64_t count, std::uint64_t done) {
    const auto heavy_before = [](std::uint64_t end) {
      return end / 3'000'000 * 60'000 + std::max<std::uint64_t>(end % 3'000'000, 2'940'000);
    };
    return 1250.0 * static_cast<double>(heavy_before(done + count) - heavy_before(done));
  });
  CHECK(host.summary().time == near(50, 0.03));
}

TEST_CASE("a span that was cut short gives no figure") {
  Host host(every(4'000'000, 100 * ms));
  host.on_reply = [](const model::Results& so_far) {
    for (const model::Measurement& measurement : so_far.measurements) {
      const analysis::Summary summary = analysis::summarise(measurement.rounds);
      CHECK(summary.time == near(summary.spanned ? 50 : usual_ns, 0.03));
    }
  };
  CHECK(host.summary().spanned);
}

TEST_CASE("a heavy iteration that waits counts too") {
  const Extra flush = every_lasting(1'000'000, 25 * ms);
  Host host([&](Scripted& process, auto count, auto done) {
    return process.wait(flush(process, count, done));
  });
  const analysis::Summary summary = host.summary();
  CHECK(summary.time == near(50, 0.02));
  CHECK(summary.cpu.value() == near(25, 0.02));
  CHECK(summary.pauses.value().ns == near(25 * ms, 0.02));
}

TEST_CASE("so does one that comes by chance, and the rarer of two") {
  std::mt19937 random(1);
  Host host([&](Scripted&, auto count, auto) { return by_chance(random, count, 100, 10 * ms); });
  CHECK(host.summary().time == near(50, 0.1));

  const Extra often = every(100'000, 2.5 * ms);
  const Extra seldom = every(3'000'000, 40 * ms);
  Host both([&](Scripted& process, auto count, auto done) {
    return often(process, count, done) + seldom(process, count, done);
  });
  CHECK(both.summary().time == near(50 + 40 / 3.0, 0.03));
}

TEST_CASE("calls that cannot be sliced, or have a count of their own, take in rare work as well") {
  Host whole(every(1'500'000, 37.5 * ms));
  whole.sliced = false;
  const model::Results results = whole.run();
  const analysis::Analysis analysed = analysis::analyse(results, 0);
  CHECK(analysed.cells(0, 0).summary.value().time == near(50, 0.05));
  CHECK(std::ranges::count(analysed.cells(0, 0).warnings, analysis::Warning::ReadsLow) == 0);

  Host waiting([flush = every(1'000'000, 25 * ms)](Scripted& process, auto count, auto done) {
    return process.wait(flush(process, count, done));
  });
  waiting.sliced = false;
  CHECK(waiting.summary().time == near(50, 0.05));

  Host fixed(every_lasting(400'000, 10 * ms));
  fixed.definition.iterations = 5'000;
  fixed.most_iterations = 5'000;
  CHECK(fixed.summary().time == near(50, 0.03));
}

TEST_CASE("the machine's own pauses are not taken for rare work") {
  for (const bool has_cpu_clock : {true, false}) {
    for (const double per_second : {2, 10, 50, 200}) {
      for (unsigned seed = 0; seed < 3; ++seed) {
        std::mt19937 random(seed);
        Host host([&](Scripted& process, auto count, auto /*done*/) {
          return process.wait(
              by_chance(random, count, per_second, per_second < 5 ? 60 * ms : 4 * ms));
        });
        host.has_cpu_clock = has_cpu_clock;
        host.setup.plan.rounds = 2;
        const analysis::Summary summary = host.summary();
        CHECK_FALSE(summary.spanned);
        CHECK(summary.time == near(usual_ns, 0.01));
      }
    }
  }
}

TEST_CASE("nor is a change in its speed, or a slow start") {
  Host changing([](Scripted& process, auto count, auto /*done*/) {
    return static_cast<int>(process.true_ns / (70 * ms)) % 2 * usual_ns *
           static_cast<double>(count);
  });
  CHECK_FALSE(changing.summary().spanned);
  CHECK(changing.probing_ns < 1100 * ms);

  Host jittering([random = std::mt19937(1)](Scripted&, auto count, auto) mutable {
    return random() % 12 == 0 ? 0.7 * usual_ns * static_cast<double>(count) : 0;
  });
  CHECK_FALSE(jittering.summary().spanned);
  CHECK(jittering.probing_ns < 600 * ms);

  Host starting([](Scripted&, auto count, auto done) { return done < 300'000 ? 90.0 * count : 0; });
  CHECK_FALSE(starting.summary().spanned);
}

TEST_CASE("a row without rare work is probed for under 0.6 s, however many columns there are") {
  for (const std::size_t engines : {0, 1, 3}) {
    for (const std::string build : {"", "second"}) {
      Host host(every(1, 0));
      host.setup.lockstep = false;
      host.setup.plan.rounds = 1;
      for (std::size_t engine = 0; engine < engines; ++engine) {
        host.setup.columns.push_back({std::to_string(engine), {{"suite", {"plain"}}}});
      }
      for (std::size_t column = 0; !build.empty() && column <= engines; ++column) {
        host.setup.columns.push_back(host.setup.columns[column]);
        host.setup.columns.back().name += build;
        host.setup.columns.back().build = build;
      }
      CHECK_FALSE(host.summary().spanned);
      CHECK(host.probing_ns > 480 * ms);
      CHECK(host.probing_ns < 600 * ms);
    }
  }
}

TEST_CASE("work that only wasm does is found, and only wasm is said to have it") {
  const Extra flush = every(1'000'000, 25 * ms);
  Host host([&](Scripted& process, auto count, auto done) {
    return process.column > 0 ? flush(process, count, done) : 0;
  });
  host.setup.lockstep = false;
  host.setup.columns.push_back({"node", {{"suite", {"plain"}}}});
  host.setup.columns.push_back({"firefox", {{"suite", {"plain"}}}});
  const model::Results results = host.run();
  const analysis::Analysis analysed = analysis::analyse(results, 0);
  CHECK_FALSE(analysed.cells(0, 0).summary.value().pauses);
  CHECK(analysed.cells(0, 2).summary.value().pauses);
  CHECK(analysed.cells(0, 2).ratio.value().value == near(2, 0.02));
}

TEST_CASE("work that grows ever rarer gets one span on every column, within the memory of wasm") {
  Host host([](Scripted& process, std::uint64_t count, std::uint64_t done) {
    double ns = 0;
    for (std::uint64_t size = 1; size <= done + count; size *= 2) {
      ns += size > done ? 10.0 * static_cast<double>(size) : 0;
    }
    process.peak_bytes = std::max(process.peak_bytes, 64 * (done + count));
    return ns;
  });
  host.setup.lockstep = false;
  host.setup.columns.push_back({"node", {{"suite", {"plain"}}}});
  const model::Results results = host.run();
  const analysis::Analysis analysed = analysis::analyse(results, 0);
  CHECK(analysed.cells(0, 0).summary.value().time > 34);
  CHECK(analysed.cells(0, 1).ratio.value().value == near(1, 0.01));
  CHECK(results.measurements[0].rounds[0].peak_memory_bytes < 400e6);
}

TEST_CASE("work beyond the probe's reach needs a longer call") {
  Host host(every(40'000'000, 1000 * ms));
  host.setup.plan.rounds = 1;
  CHECK(host.summary().time == near(usual_ns, 0.01));
  host.setup.plan.long_call_seconds = 2;
  CHECK(host.summary().time == near(50, 0.03));

  Host rarer(every(280'000'000, 7000 * ms));
  rarer.setup.plan.rounds = 1;
  rarer.setup.plan.long_call_seconds = 10;
  CHECK(rarer.summary().time == near(50, 0.1));
}

TEST_CASE("a long call that fails is tried shorter, and never costs the row its time") {
  Host host(every(400'000, 10 * ms));
  host.most_iterations = 8'000'000;
  CHECK(host.summary().time == near(50, 0.02));

  Host refusing([&](Scripted&, auto, auto) { return 0.0; });
  refusing.sliced = false;
  refusing.most_iterations = 1'100'000;
  const model::Results results = refusing.run();
  CHECK(results.measurements.at(0).status == model::Status::Ok);
  REQUIRE(results.notes.size() == 1);
  CHECK(results.notes[0] ==
        "it on native failed in a long call, so its time may lack rare work: out of memory");
}
