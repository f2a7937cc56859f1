#include "runner/measure/agent.h"

#include <algorithm>
#include <utility>

#include "model/concat.h"
#include "runner/measure/listing.h"
#include "twintick/barriers.h"

namespace twintick::measure {
namespace {

using protocol::Operation;

/// A `Measure` request is answered this often, so that a cancelled run keeps its samples.
constexpr double answer_every_ns = 250e6;

void run_empty_loop(State& state) {
  int value = 0;
  for (auto _ : state) {
    keep(value);
  }
}

// Filled in place: a vector of rows that can grow would cost every wasm module 0.6 kB.
std::vector<api::Row> with_empty_loop(std::vector<api::Row> rows) {
  static const Definition definition{.function = run_empty_loop, .listing = Listing::Hidden};
  std::vector<api::Row> all(rows.size() + 1);
  std::move(rows.begin(), rows.end(), all.begin());
  all.back().name = protocol::empty_loop;
  all.back().definition = &definition;
  return all;
}

}  // namespace

Agent::Agent(Machine& machine, std::vector<api::Row> rows, Exchange exchange)
    : machine_(machine),
      rows_(with_empty_loop(std::move(rows))),
      clock_(examine(machine.clock())),
      exchange_(std::move(exchange)) {}

std::vector<protocol::Listed> Agent::listing() const {
  std::vector<protocol::Listed> listed(rows_.size());
  std::transform(rows_.begin(), rows_.end(), listed.begin(), describe);
  return listed;
}

protocol::Hello Agent::hello() const {
  protocol::Hello hello{machine_.environment(), listing(), api::take_notes()};
  hello.may_have_passes = api::pass().may_have_more;
  hello.peak_memory_bytes = machine_.peak_memory_bytes();
  hello.environment.sampling = model::Sampling::Slices;
  hello.environment.clock = machine_.clock().name();
  if (clock_) {
    hello.environment.clock_step_ns = clock_->step_ns;
    hello.environment.clock_read_ns = clock_->read_ns;
  }
  return hello;
}

bool Agent::continues(const protocol::Request& request) const {
  return runner_ && request.benchmark == benchmark_ && request.operation != Operation::Prepare;
}

void Agent::accept(const protocol::Request& request) {
  operation_ = request.operation;
  if (operation_ == Operation::Prepare) {
    begin(request, [this] { await_turn(); });
    first_turn_ = request.turn_at_once ? std::optional(request.turn) : std::nullopt;
    first_batch_ = request.iterations;
  } else if (operation_ == Operation::Measure && !continues(request)) {
    begin(request, nullptr);
  } else if (!continues(request)) {
    runner_.reset();
    refusal_ = "the benchmark was not prepared";
  } else if (operation_ == Operation::Sample) {
    runner_->take_turn(request.turn, request.iterations);
  } else if (operation_ == Operation::Finish) {
    runner_->end_sampling(request.iterations);
  }
  accepted_at_ = machine_.clock().now();
}

// If no turn comes, the call runs out.
void Agent::await_turn() {
  const auto request = exchange_(take_reply());
  if (request && continues(*request)) {
    accept(*request);
  } else {
    postponed_ = request;
  }
}

void Agent::begin(const protocol::Request& request, std::function<void()> await_turn) {
  runner_.reset();
  machine_.unpin();
  while (heap_padding_.size() < request.procedure.heap_padding) {
    // Each of the sizes for which allocators keep a list of their own.
    heap_padding_.push_back(std::string(16 * (1 + heap_padding_.size() % 16), ' '));
  }
  benchmark_ = request.benchmark;
  std::uint32_t namesakes = 0;
  const auto row = std::find_if(rows_.begin(), rows_.end(), [&](const api::Row& each) {
    return each.name == benchmark_ && namesakes++ == request.namesake;
  });
  if (row == rows_.end()) {
    refusal_ = "not found again in a fresh process; a name must be UTF-8 and the same in every run";
    return;
  }
  refusal_ =
      clock_ ? fault_in(*row->definition)
             : model::concat("the clock (", machine_.clock().name(), ") does not advance steadily");
  if (refusal_.empty()) {
    runner_ = std::make_unique<Runner>(*row, request.procedure, machine_, clock_->step_ns,
                                       std::move(await_turn));
  }
}

void Agent::take_first_turn() {
  if (runner_ && first_turn_ && operation_ == Operation::Prepare && answered()) {
    operation_ = Operation::Sample;
    runner_->take_turn(*first_turn_, first_batch_);
  }
}

Step Agent::step() {
  if (!runner_ || (operation_ == Operation::Prepare && answered())) {
    return Step::Done;
  }
  const Step step = runner_->step();
  if (const auto request = std::exchange(postponed_, std::nullopt)) {
    accept(*request);
    return Step::More;
  }
  take_first_turn();
  return step == Step::More && answered() ? Step::Done : step;
}

bool Agent::answered() {
  switch (operation_) {
    case Operation::Prepare:
      return runner_->phase() == Runner::Phase::Sampling;
    case Operation::Sample:
      return runner_->turn_over();
    case Operation::Measure:
      return machine_.clock().to_ns(machine_.clock().now() - accepted_at_) >= answer_every_ns;
    case Operation::Finish:
    case Operation::List:
      break;
  }
  return false;
}

protocol::Reply Agent::take_reply() {
  protocol::Reply reply = runner_ ? runner_->take_reply() : protocol::Reply{};
  if (operation_ == Operation::List) {
    reply.benchmarks = listing();
    reply.done = true;
  } else if (!runner_) {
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
