#include "benchmark/detail/state.h"

#include <stdexcept>

#include "model/concat.h"
#include "runner/gbench/counter_totals.h"
#include "twintick/benchmark.h"

namespace benchmark {
namespace {

namespace gbench = twintick::gbench;
namespace model = twintick::model;

std::int64_t whole_value(const UserCounters& counters, const char* name) {
  const auto found = counters.find(name);
  return found == counters.end() ? 0 : static_cast<std::int64_t>(found->second.value);
}

}  // namespace

State::State(twintick::State& call, const std::string& name,
             const std::vector<std::int64_t>& arguments)
    : max_iterations(static_cast<IterationCount>(call.iterations())),
      arguments_(arguments.data()),
      argument_count_(arguments.size()),
      threads_(call.thread_count()),
      thread_index_(call.thread_index()),
      call_(&call),
      name_(&name) {}

void State::grant(std::uint64_t iterations) {
  left_ += static_cast<IterationCount>(iterations);
  granted_ += static_cast<IterationCount>(iterations);
}

std::uint64_t State::start_range_for() {
  loop_ = Loop::Running;
  left_ = granted_ = max_iterations;
  return call_->first_slice();
}

void State::end_loop() {
  call_->stop();
  loop_ = Loop::After;
  left_ = 0;
}

bool State::make_room_for_batch(IterationCount size) {
  if (size < 1) {
    SkipWithError(
        model::concat("KeepRunningBatch(", size, "): a batch has at least one iteration"));
  }
  if (loop_ == Loop::Before) {
    loop_ = Loop::Running;
    grant(call_->first_slice());
  } else if (loop_ == Loop::Running && left_ == 0) {
    grant(call_->next_slice());
  }
  if (left_ == 0) {
    if (loop_ == Loop::Running) {
      end_loop();
    }
    return false;
  }
  if (left_ < size) {
    const auto excess = static_cast<std::uint64_t>(size - left_);
    call_->extend_slice(excess);
    grant(excess);
  }
  return true;
}

bool State::has_clock_to_pause() const {
  if (loop_ != Loop::Running) {
    twintick::note(
        "PauseTiming and ResumeTiming have no effect outside the loop, which alone is timed");
  }
  return loop_ == Loop::Running;
}

void State::PauseTiming() {
  if (has_clock_to_pause()) {
    call_->pause();
  }
}

void State::ResumeTiming() {
  if (has_clock_to_pause()) {
    call_->resume();
  }
}

void State::SkipWithError(const std::string& message) {
  call_->fail(message);
  left_ = 0;
}

void State::SkipWithMessage(const std::string& message) {
  skipped_on_purpose_ = !error_occurred();
  call_->skip(message);
  left_ = 0;
}

void State::SetBytesProcessed(std::int64_t bytes) {
  counters[gbench::bytes_counter] = {static_cast<double>(bytes), Counter::kIsRate,
                                     Counter::kIs1024};
}

void State::SetItemsProcessed(std::int64_t items) {
  counters[gbench::items_counter] = {static_cast<double>(items), Counter::kIsRate};
}

std::int64_t State::bytes_processed() const {
  return whole_value(counters, gbench::bytes_counter);
}

std::int64_t State::items_processed() const {
  return whole_value(counters, gbench::items_counter);
}

// Throws, since any value would send the benchmark on with a size that it never asked for.
void State::refuse_argument(std::size_t index) const {
  call_->fail(model::concat("the benchmark read range(", index, ") but has ", argument_count_,
                            " arguments; add Arg or Args"));
  throw std::out_of_range("State::range");
}

}  // namespace benchmark
