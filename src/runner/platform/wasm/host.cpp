#include "runner/platform/wasm/host.h"

#include <emscripten.h>

#include <cstdlib>

// clang-format off
EM_JS_DEPS(twintick_host, "$UTF8ToString,$stringToNewUTF8");

EM_JS(char*, twintick_host_receive, (), {
  const line = Module["host"].receive();
  return line === null ? 0 : stringToNewUTF8(line);
});
EM_JS(void, twintick_host_send, (const char* line), {
  Module["host"].send(UTF8ToString(line >>> 0));
});
EM_JS(void, twintick_host_continue_soon, (), { Module["host"].continueSoon(); });
EM_JS(double, twintick_host_background_ms, (), { return Module["host"].backgroundMs(); });
EM_JS(void, twintick_host_exit, (int status), {
  if (!Module["host"]) {
    throw new Error("a thread called exit(" + status + ")");
  }
  Module["host"].exited(status);
});
// clang-format on

// The linker sends the ways out of a program here. Left alone, they would unwind to the main loop,
// which swallows them, and the driver would wait in vain.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

[[noreturn]] void __wrap_exit(int status) {
  twintick_host_exit(status);
  __builtin_trap();
}

[[noreturn]] void __wrap__Exit(int status) {
  __wrap_exit(status);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace twintick::platform::host {

std::optional<std::string> receive() {
  char* text = twintick_host_receive();
  if (text == nullptr) {
    return std::nullopt;
  }
  std::string line = text;
  std::free(text);
  return line;
}

void send(const std::string& line) {
  twintick_host_send(line.c_str());
}

void continue_soon() {
  twintick_host_continue_soon();
}

double background_ns() {
  return twintick_host_background_ms() * 1e6;
}

}  // namespace twintick::platform::host
