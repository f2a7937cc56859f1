#include "workloads/yield/kinds.h"
#include "workloads/yield/scheduler/fiber.h"
#include "workloads/yield/scheduler/stack_pool.h"
#include "workloads/yield/user_threads.h"

namespace twintick::workloads::yield {
namespace {

class CountingFiber final : public scheduler::Fiber {
 public:
  void count_in(const Tally& tally, Tally::Counter& counter) {
    tally_ = &tally;
    counter_ = &counter;
  }

 private:
  void run() override {
    do {
      yield();
    } while (tally_->count(*counter_));
  }

  const Tally* tally_ = nullptr;
  Tally::Counter* counter_ = nullptr;
};

}  // namespace

const char* const why_no_fibers = "";

Outcome run_fibers(State& state, const Load& load) {
  Tally tally(load);
  const scheduler::StackPool stacks(load.threads, scheduler::ExecutionContext::usual_stack_bytes);
  const auto fibers = try_make_array<CountingFiber>(load.threads);
  if (!tally || !stacks || !fibers) {
    return refuse_for_memory(state, load, "fibers");
  }
  for (std::size_t index = 0; index < load.threads; ++index) {
    fibers[index].count_in(tally, tally.counter(index));
    fibers[index].attach(stacks.stack(index));
  }
  const Outcome outcome =
      UserThreads(state, load, tally).time_yields([&](std::size_t index) -> scheduler::Thread& {
        return fibers[index];
      });
  if (stacks.overflowed()) {
    state.fail("a fiber overflowed its stack; build with optimisation and without sanitizers");
    return std::nullopt;
  }
  return outcome;
}

}  // namespace twintick::workloads::yield
