// The entry points of a measuring module, called from portable/suite-module.js.

#include <emscripten.h>

#include <cstdio>
#include <optional>
#include <utility>

#include "model/protocol/agent_side.h"
#include "runner/measure/agent.h"
#include "runner/platform/wasm/host.h"
#include "runner/platform/wasm/main_loop.h"
#include "runner/platform/wasm/wasm_machine.h"
#include "twintick/twintick.h"

namespace twintick {
namespace {

namespace host = platform::host;

std::optional<protocol::Request> exchange(const protocol::Reply& reply) {
  std::fflush(stdout);
  return protocol::read_request(host::exchange(protocol::write_reply(reply)));
}

struct Module {
  Module(bool blocking, std::vector<api::Row> rows)
      : machine(blocking),
        agent(machine, std::move(rows), exchange),
        loop(agent, [this] { reply(); }) {
    platform::measuring = true;
  }

  void greet() const { host::send(protocol::write_hello(agent.hello())); }

  void reply() {
    std::fflush(stdout);
    host::send(protocol::write_reply(agent.take_reply()));
  }

  platform::WasmMachine machine;
  measure::Agent agent;
  platform::MainLoop loop;
};

/// That of the latest pass. None is ever destroyed.
Module* instance = nullptr;

}  // namespace

// `emscripten_set_main_loop` would outlive the locals of the caller, so this blocks instead.
int run(int /*argc*/, char** /*argv*/) {
  static std::optional<protocol::Request> request;
  const auto is_for_this_pass = [] { return request && request->pass == api::pass().index; };
  std::vector<api::Row> rows = api::rows();
  const bool greeted = instance != nullptr;
  if (greeted && !is_for_this_pass()) {
    return 0;
  }
  instance = new Module(true, std::move(rows));
  if (!greeted) {
    instance->greet();
    request = protocol::read_request(host::receive());
  }
  while (request && is_for_this_pass()) {
    instance->agent.accept(*request);
    while (instance->agent.step() != measure::Step::Done) {
    }
    request = exchange(instance->agent.take_reply());
  }
  platform::measuring = false;
  return 0;
}

// Options go to the `core` module, not to this one.
std::vector<std::string> take_arguments(int& /*argc*/, char** /*argv*/) {
  return {};
}

extern "C" {

EMSCRIPTEN_KEEPALIVE void twintick_start() {
  instance = new Module(false, api::rows());
  instance->greet();
}

EMSCRIPTEN_KEEPALIVE void twintick_serve() {
  if (const auto request = protocol::read_request(host::receive())) {
    instance->loop.start(*request);
  }
}

EMSCRIPTEN_KEEPALIVE void twintick_continue() {
  instance->loop.resume();
}
}

}  // namespace twintick
