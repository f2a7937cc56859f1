#include "workloads/yield/scheduler/scheduler.h"

#include <algorithm>
#include <utility>

namespace twintick::workloads::yield::scheduler {

Scheduler::Scheduler(std::size_t processors, std::function<void()> on_tick)
    : on_tick_(std::move(on_tick)), idle_processors_(static_cast<int>(processors)) {
  for (std::size_t index = 0; index < processors; ++index) {
    processors_.push_back(std::make_unique<Processor>(*this));
  }
}

Scheduler::~Scheduler() {
  for (const auto& processor : processors_) {
    processor->dismiss();
  }
  os_threads_.join();
}

std::error_code Scheduler::start() {
  return os_threads_.start(processors_.size() - 1,
                           [this](std::size_t index) { processors_[index + 1]->run(); });
}

void Scheduler::adopt(Thread& thread, std::size_t processor) {
  thread.processor_ = processors_[processor].get();
  ++unfinished_threads_;
}

void Scheduler::unpark(Thread& thread) {
  if (thread.parking_.exchange(Thread::Parking::Permitted) != Thread::Parking::Parked) {
    return;
  }
  // An exchange, not a store, so that the thread sees the writes of every unparker.
  thread.parking_.exchange(Thread::Parking::Awake);
  if (thread.processor_->load() > 0 && idle_processors_.load() > 0) {
    thread.processor_ = &least_loaded();
  }
  ReadyQueue arriving;
  arriving.push_back(thread);
  thread.processor_->receive(arriving);
}

void Scheduler::run() {
  while (unfinished_threads_.load() > 0) {
    processors_.front()->run();
  }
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

void Scheduler::ask_for_threads() const {
  for (const auto& processor : processors_) {
    if (processor->load() > 1) {
      processor->ask_to_share();
    }
  }
}

void Scheduler::tick() const {
  if (on_tick_) {
    on_tick_();
  }
}

std::uint64_t Scheduler::yields() const {
  std::uint64_t total = 0;
  for (const auto& processor : processors_) {
    total += processor->yields();
  }
  return total;
}

std::size_t Scheduler::sleeping_processors() const {
  return static_cast<std::size_t>(std::count_if(
      processors_.begin(), processors_.end(), [](const auto& each) { return each->is_asleep(); }));
}

}  // namespace twintick::workloads::yield::scheduler
