#include "standalone/driven.h"

#include <cstdio>
#include <cstdlib>

#include "core/options/output.h"
#include "model/input_error.h"
#include "model/protocol/agent_side.h"
#include "runner/platform/native/channel.h"
#include "runner/platform/native/native_machine.h"
#include "runner/platform/native/stack_watch.h"
#include "runner/platform/native/system.h"
#include "standalone/messages.h"

namespace twintick::app {
namespace {

/// Programs that a benchmark starts must not take these for their own.
std::string take_variable(const char* name) {
  const char* value = std::getenv(name);
  std::string text = value == nullptr ? "" : value;
  unsetenv(name);
  return text;
}

int serve(int descriptor, const std::string& clock) {
  platform::Channel channel(descriptor);
  platform::confine_to_driver();
  platform::report_stack_overflow_to(descriptor);
  try {
    platform::NativeMachine machine(clock);
    measure::Agent agent(machine, api::rows());
    channel.send(protocol::write_hello(agent.hello()));
    while (const auto line = channel.receive()) {
      const protocol::Reply reply = platform::answer(agent, protocol::read_request(*line));
      std::fflush(stdout);
      channel.send(protocol::write_reply(reply));
    }
  } catch (const model::InputError& error) {
    channel.send(write_crash(error.what()));
    return exit_status::bad_input;
  }
  return exit_status::fine;
}

}  // namespace

std::optional<int> serve_driver() {
  // A `main` that runs its benchmarks twice must not measure on its own the second time.
  static const std::optional<int> status = []() -> std::optional<int> {
    const std::string descriptor = take_variable(channel_variable);
    if (descriptor.empty()) {
      return std::nullopt;
    }
    return serve(std::stoi(descriptor), take_variable(clock_variable));
  }();
  return status;
}

}  // namespace twintick::app
