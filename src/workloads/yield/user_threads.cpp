#include "workloads/yield/user_threads.h"

#include <algorithm>
#include <thread>

#include "model/concat.h"

namespace twintick::workloads::yield {

UserThreads::UserThreads(State& state, const Load& load, Tally& tally)
    : state_(state),
      load_(load),
      tally_(tally),
      scheduler_(load.processors, [&tally] { tally.poll_deadline(); }) {}

bool UserThreads::make_coroutines(const std::function<scheduler::Coroutine(std::size_t)>& make,
                                  bool has_memory) {
  coroutines_ = try_make_array<scheduler::Coroutine>(load_.threads);
  bool created = has_memory && tally_ && coroutines_;
  for (std::size_t index = 0; created && index < load_.threads; ++index) {
    coroutines_[index] = make(index);
    created = static_cast<bool>(coroutines_[index]);
  }
  if (!created) {
    // The message needs memory too.
    coroutines_.reset();
    refuse_for_memory(state_, load_, "coroutines");
  }
  return created;
}

UserThreads::ThreadAt UserThreads::coroutines() const {
  return [this](std::size_t index) -> scheduler::Thread& { return coroutines_[index].thread(); };
}

Outcome UserThreads::time(const ThreadAt& thread_at, std::size_t stride) {
  const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  if (load_.core_each && load_.processors > cores) {
    state_.skip(
        model::concat("it needs ", load_.processors, " cores, and this target has ", cores));
    return std::nullopt;
  }
  if (const std::error_code error = scheduler_.start()) {
    state_.skip(model::concat("the OS threads for ", load_.processors,
                              " processors cannot be started (", error.message(), "); use fewer"));
    return std::nullopt;
  }
  for (std::size_t index = 0; index < load_.threads; ++index) {
    scheduler_.adopt(thread_at(index), load_.first_processor(index));
  }

  state_.start();
  tally_.begin();
  for (std::size_t index = 0; index < load_.threads; index += stride) {
    scheduler_.unpark(thread_at(index));
  }
  scheduler_.run();
  state_.stop();

  switches_ = scheduler_.stop();
  return tally_.verify(state_);
}

Outcome UserThreads::time_yields(const ThreadAt& thread_at) {
  const Outcome outcome = time(thread_at);
  return outcome && agree("yields", outcome->total, switches_.yields) ? outcome : std::nullopt;
}

bool UserThreads::agree(const char* switches, std::uint64_t counted, std::uint64_t made) {
  if (counted != made) {
    state_.fail(model::concat("the threads counted ", counted, " ", switches,
                              ", but the scheduler made ", made));
  }
  return counted == made;
}

Outcome refuse_for_memory(State& state, const Load& load, const char* plural) {
  state.skip(
      model::concat("there is not enough memory for ", load.threads, " ", plural, "; use fewer"));
  return std::nullopt;
}

}  // namespace twintick::workloads::yield
