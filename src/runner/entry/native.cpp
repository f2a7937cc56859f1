#include "runner/entry/native.h"

#include <cstdio>
#include <cstdlib>
#include <optional>

#include "model/input_error.h"
#include "model/protocol/agent_side.h"
#include "runner/entry/process.h"
#include "runner/platform/native/channel.h"
#include "runner/platform/native/native_machine.h"
#include "runner/platform/native/stack_watch.h"
#include "runner/platform/native/system.h"
#include "twintick/twintick.h"

namespace twintick {
namespace entry {
namespace {

constexpr int bad_usage = 2;

int refuse_to_run(int /*argc*/, char** /*argv*/) {
  std::fputs(
      "this program has no command line, as it was built for `twintick run` to drive; make one "
      "that runs by itself with `twintick build`, or with -DTWINTICK_FRONT_END=ON\n",
      stderr);
  return bad_usage;
}

std::vector<std::string> take_nothing(int& /*argc*/, char** /*argv*/) {
  return {};
}

constinit FrontEnd installed{refuse_to_run, take_nothing};

/// Programs that a benchmark starts must not take these for their own.
std::string take_variable(const char* name) {
  const char* value = std::getenv(name);
  std::string text = value == nullptr ? "" : value;
  unsetenv(name);
  return text;
}

int serve(int descriptor, const std::string& clock) {
  const double startup_ns = ns_since_start();
  platform::Channel channel(descriptor);
  platform::confine_to_driver();
  platform::report_exhaustion_to(descriptor);
  try {
    platform::NativeMachine machine(clock);
    const auto exchange = [&channel](const protocol::Reply& reply) {
      std::fflush(stdout);
      channel.send(protocol::write_reply(reply));
      return protocol::read_request(channel.receive());
    };
    measure::Agent agent(machine, api::rows(), exchange);
    protocol::Hello hello = agent.hello();
    hello.startup_ns = startup_ns;
    channel.send(protocol::write_hello(hello));
    for (auto request = protocol::read_request(channel.receive()); request;) {
      request = exchange(platform::answer(agent, *request));
    }
  } catch (const model::InputError& error) {
    channel.send(protocol::write_crash(error.what()));
    return bad_usage;
  }
  return 0;
}

/// If a driver started this process, answers it until it hangs up, and returns the exit status.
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

}  // namespace

bool install(FrontEnd front_end) {
  installed = front_end;
  return true;
}

}  // namespace entry

int run(int argc, char** argv) {
  const std::optional<int> status = entry::serve_driver();
  return status ? *status : entry::installed.run(argc, argv);
}

std::vector<std::string> take_arguments(int& argc, char** argv) {
  return entry::installed.take_arguments(argc, argv);
}

}  // namespace twintick
