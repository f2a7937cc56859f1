#include "runner/measure/agent.h"

#include <algorithm>
#include <utility>

#include "runner/measure/listing.h"
#include "twintick/barriers.h"

namespace twintick::measure {
namespace {

using protocol::Operation;

/// A `Measure` request is answered this often, so that a cancelled run keeps its samples.
constexpr double slice_ns = 250e6;

void run_empty_loop(State& state) {
  int value = 0;
  for (auto _ : state) {
    keep(value);
  }
}

api::Row empty_loop_row() {
  static const Benchmark benchmark = [] {
    Definition definition;
    definition.function = run_empty_loop;
    definition.listing = Listing::Hidden;
    return Benchmark(std::move(definition));
  }();
  return {protocol::empty_loop, &benchmark.definition(), {}};
}

}  // namespace

Agent::Agent(Machine& machine, std::vector<api::Row> rows)
    : machine_(machine), rows_(std::move(rows)), clock_(examine(machine.clock())) {
  rows_.push_back(empty_loop_row());
}

protocol::Hello Agent::hello() const {
  protocol::Hello hello;
  hello.environment = machine_.environment();
  hello.environment.clock = machine_.clock().name();
  if (clock_) {
    hello.environment.clock_step_ns = clock_->step_ns;
    hello.environment.clock_read_ns = clock_->read_ns;
  }
  for (const api::Row& row : rows_) {
    hello.benchmarks.push_back(describe(row));
  }
  hello.notes = api::take_notes();
  return hello;
}

void Agent::accept(const protocol::Request& request) {
  operation_ = request.operation;
  const bool continues = runner_ && request.benchmark == benchmark_;
  if (operation_ == Operation::Prepare) {
    begin(request, Mode::Driven);
  } else if (operation_ == Operation::Measure && !continues) {
    begin(request, Mode::Alone);
  } else if (!continues) {
    runner_.reset();
    refusal_ = "the benchmark was not prepared";
  } else if (operation_ == Operation::Sample) {
    runner_->suggest_iterations(request.iterations);
    samples_before_ = runner_->samples_taken();
  } else if (operation_ == Operation::Finish) {
    runner_->end_sampling(request.iterations);
  }
  accepted_at_ = machine_.clock().now();
}

void Agent::begin(const protocol::Request& request, Mode mode) {
  runner_.reset();
  machine_.unpin();
  benchmark_ = request.benchmark;
  const auto row = std::find_if(rows_.begin(), rows_.end(),
                                [&](const api::Row& each) { return each.name == benchmark_; });
  if (row == rows_.end()) {
    refusal_ = "not found again in a fresh process; a name must be UTF-8 and the same in every run";
    return;
  }
  refusal_ = clock_ ? fault_in(*row->definition)
                    : "the clock (" + machine_.clock().name() + ") does not advance steadily";
  if (refusal_.empty()) {
    runner_ = std::make_unique<Runner>(*row, request.procedure, mode, machine_, clock_->step_ns);
  }
}

Step Agent::step() {
  if (!runner_) {
    return Step::Done;
  }
  const Step step = runner_->step();
  return step == Step::More && answered() ? Step::Done : step;
}

bool Agent::answered() {
  switch (operation_) {
    case Operation::Prepare:
      return runner_->phase() == Runner::Phase::Sampling;
    case Operation::Sample:
      return runner_->samples_taken() > samples_before_;
    case Operation::Measure:
      return machine_.clock().to_ns(machine_.clock().now() - accepted_at_) >= slice_ns;
    case Operation::Finish:
      break;
  }
  return false;
}

protocol::Reply Agent::take_reply() {
  protocol::Reply reply;
  if (runner_) {
    reply = runner_->take_reply();
  } else {
    reply.status = model::Status::Error;
    reply.message = refusal_;
    reply.done = true;
  }
  if (runner_ && reply.status != model::Status::Ok) {
    abandoned_.push_back(std::move(runner_));
  } else if (reply.done) {
    runner_.reset();
  }
  reply.notes = api::take_notes();
  return reply;
}

}  // namespace twintick::measure
