#include "workloads/yield/scheduler/scheduler.h"

#include <algorithm>
#include <utility>

#include "workloads/yield/scheduler/remote_fence.h"

namespace twintick::workloads::yield::scheduler {

Scheduler::Scheduler(std::size_t processors, std::function<void()> on_tick)
    : on_tick_(std::move(on_tick)),
      always_fenced_(processors > 1 && !has_remote_fence()),
      solitude_(processors > 1) {
  for (std::size_t index = 0; index < processors; ++index) {
    processors_.push_back(std::make_unique<Processor>(*this, index));
  }
}

Scheduler::~Scheduler() {
  stop();
}

std::error_code Scheduler::start() {
  return os_threads_.start(processors_.size() - 1,
                           [this](std::size_t index) { processors_[index + 1]->run(); });
}

void Scheduler::adopt(Thread& thread, std::size_t processor) {
  thread.processor_ = processors_[processor].get();
  ++unfinished_threads_;
}

// Never inlined: a fiber's code must not keep the address of a thread-local across a switch.
[[gnu::noinline]] void Scheduler::make_ready(Thread& thread) {
  Processor* const here = Processor::current();
  if (here != nullptr && here->belongs_to(*this)) [[likely]] {
    here->make_ready(thread);
    ensure_searcher();
  } else {
    send_back(thread);
  }
}

// Out of line, so that `make_ready` needs no frame.
[[gnu::noinline]] void Scheduler::send_back(Thread& thread) {
  ReadyQueue arriving;
  arriving.push_back(thread);
  thread.processor_->receive(arriving);
}

void Scheduler::run() {
  while (unfinished_threads_.load() > 0) {
    processors_.front()->run();
  }
}

Switches Scheduler::stop() {
  for (const auto& processor : processors_) {
    processor->dismiss();
  }
  os_threads_.join();

  Switches total;
  for (const auto& processor : processors_) {
    total.yields += processor->yields();
    total.parks += processor->parks();
  }
  return total;
}

void Scheduler::thread_finished() {
  if (--unfinished_threads_ == 0) {
    processors_.front()->dismiss();
  }
}

Processor& Scheduler::least_loaded() const {
  return **std::min_element(processors_.begin(), processors_.end(),
                            [](const auto& a, const auto& b) { return a->load() < b->load(); });
}

[[gnu::noinline]] void Scheduler::wake_one() const {
  for (const auto& processor : processors_) {
    if (processor->wake()) {
      return;
    }
  }
}

void Scheduler::tick() const {
  if (on_tick_) {
    on_tick_();
  }
}

}  // namespace twintick::workloads::yield::scheduler
