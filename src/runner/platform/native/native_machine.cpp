#include "runner/platform/native/native_machine.h"

#include <sys/utsname.h>

#include <chrono>
#include <ctime>
#include <thread>

#include "model/concat.h"
#include "runner/platform/build_identity.h"
#include "runner/platform/native/clocks.h"

namespace twintick::platform {
namespace {

double read_ns(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

}  // namespace

NativeMachine::NativeMachine(const std::string& clock_choice) : clock_(make_clock(clock_choice)) {}

model::Environment NativeMachine::environment() const {
  model::Environment environment = build_identity();
  environment.engine = "native";
  if (utsname system{}; uname(&system) == 0) {
    environment.os = model::concat(system.sysname, " ", system.release, " ", system.machine);
  }
  environment.cpu = cpu_model();
  if (const unsigned cores = std::thread::hardware_concurrency(); cores > 0) {
    environment.cores = cores;
  }
  return environment;
}

std::optional<double> NativeMachine::cpu_ns() {
  return read_ns(CLOCK_PROCESS_CPUTIME_ID);
}

double NativeMachine::background_ns() {
  const double own_ns = read_ns(CLOCK_THREAD_CPUTIME_ID);
  return read_ns(CLOCK_PROCESS_CPUTIME_ID) - own_ns;
}

protocol::Reply answer(measure::Agent& agent, const protocol::Request& request) {
  agent.accept(request);
  for (auto step = agent.step(); step != measure::Step::Done; step = agent.step()) {
    if (step == measure::Step::Waiting) {
      // There is no event loop here: another thread of the benchmark ends the wait.
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
  return agent.take_reply();
}

}  // namespace twintick::platform
