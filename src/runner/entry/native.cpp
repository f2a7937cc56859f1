#include "runner/entry/native.h"

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <utility>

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

/// The driver that has started this process.
class Driver {
 public:
  explicit Driver(int descriptor) : channel_(descriptor) {
    platform::confine_to_driver();
    platform::report_exhaustion_to(descriptor);
  }

  /// Answers until it hangs up or asks for a later pass, and returns the exit status.
  int serve() {
    try {
      std::vector<api::Row> rows = api::rows();
      if (!greeted_ || is_for_this_pass()) {
        answer_for(std::move(rows));
      }
    } catch (const model::InputError& error) {
      channel_.send(protocol::write_crash(error.what()));
      request_.reset();
      status_ = bad_usage;
    }
    greeted_ = true;
    return status_;
  }

 private:
  [[nodiscard]] bool is_for_this_pass() const {
    return request_ && request_->pass == api::pass().index;
  }

  void answer_for(std::vector<api::Row> rows) {
    platform::NativeMachine machine(clock_);
    const auto exchange = [this](const protocol::Reply& reply) {
      std::fflush(stdout);
      channel_.send(protocol::write_reply(reply));
      return protocol::read_request(channel_.receive());
    };
    measure::Agent agent(machine, std::move(rows), exchange);
    if (!greeted_) {
      protocol::Hello hello = agent.hello();
      hello.startup_ns = startup_ns_;
      channel_.send(protocol::write_hello(hello));
      request_ = protocol::read_request(channel_.receive());
    }
    while (request_ && is_for_this_pass()) {
      request_ = exchange(platform::answer(agent, *request_));
    }
  }

  double startup_ns_ = ns_since_start();
  std::string clock_ = take_variable(clock_variable);
  platform::Channel channel_;
  std::optional<protocol::Request> request_;
  bool greeted_ = false;
  int status_ = 0;
};

/// Null if there is none.
Driver* driver() {
  static const std::string descriptor = take_variable(channel_variable);
  static Driver* const instance = descriptor.empty() ? nullptr : new Driver(std::stoi(descriptor));
  return instance;
}

}  // namespace

bool install(FrontEnd front_end) {
  installed = front_end;
  return true;
}

}  // namespace entry

int run(int argc, char** argv) {
  entry::Driver* const driver = entry::driver();
  return driver != nullptr ? driver->serve() : entry::installed.run(argc, argv);
}

std::vector<std::string> take_arguments(int& argc, char** argv) {
  return entry::installed.take_arguments(argc, argv);
}

}  // namespace twintick
