#include "workloads/yield/user_threads.h"

#include <algorithm>
#include <thread>

#include "model/concat.h"
#include "workloads/yield/scheduler/scheduler.h"

namespace twintick::workloads::yield {

Outcome schedule(State& state, const Load& load, Tally& tally,
                 const std::function<scheduler::Thread&(std::size_t)>& thread_at) {
  const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  if (load.core_each && load.processors > cores) {
    state.skip(model::concat("it needs ", load.processors, " cores, and this target has ", cores));
    return std::nullopt;
  }
  scheduler::Scheduler scheduler(load.processors, [&tally] { tally.poll_deadline(); });
  if (const std::error_code error = scheduler.start()) {
    state.skip(model::concat("the OS threads for ", load.processors,
                             " processors cannot be started (", error.message(), "); use fewer"));
    return std::nullopt;
  }
  for (std::size_t index = 0; index < load.threads; ++index) {
    scheduler.adopt(thread_at(index), load.first_processor(index));
  }

  state.start();
  tally.begin();
  for (std::size_t index = 0; index < load.threads; ++index) {
    scheduler.unpark(thread_at(index));
  }
  scheduler.run();
  state.stop();

  return tally.verify(state, scheduler.yields());
}

Outcome refuse_for_memory(State& state, const Load& load, const char* plural) {
  state.skip(
      model::concat("there is not enough memory for ", load.threads, " ", plural, "; use fewer"));
  return std::nullopt;
}

}  // namespace twintick::workloads::yield
