#include "runner/platform/wasm/host.h"

#include <emscripten.h>

#include <atomic>
#include <cstdlib>

// clang-format off
EM_JS_DEPS(twintick_host, "$UTF8ToString,$stringToNewUTF8");

EM_JS(char*, twintick_host_receive, (bool block), {
  const line = Module["host"].receive(Boolean(block));
  return line === null ? 0 : stringToNewUTF8(line);
});
EM_JS(void, twintick_host_send, (const char* line, bool block), {
  Module["host"].send(UTF8ToString(line >>> 0), Boolean(block));
});
EM_JS(void, twintick_host_continue_soon, (), { Module["host"].continueSoon(); });
EM_JS(double, twintick_host_background_ms, (), { return Module["host"].backgroundMs(); });
EM_JS(void, twintick_host_exit, (int status), {
  if (!Module["host"]) {
    throw new Error("a thread called exit(" + status + ")");
  }
  Module["host"].exited(status);
});
EM_JS(bool, twintick_host_miss_variable, (const char* name), {
  return !Module["host"] || Module["host"].missVariable(UTF8ToString(name >>> 0));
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

char* __real_getenv(const char* name);

// A host that lacks the user's variables names those that were wanted. Others are told only once.
char* __wrap_getenv(const char* name) {
  static constinit std::atomic<bool> host_listens = true;
  char* const value = __real_getenv(name);
  if (value == nullptr && host_listens) {
    host_listens = twintick_host_miss_variable(name);
  }
  return value;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace twintick::platform::host {
namespace {

std::optional<std::string> receive_line(bool block) {
  char* text = twintick_host_receive(block);
  if (text == nullptr) {
    return std::nullopt;
  }
  std::string line = text;
  std::free(text);
  return line;
}

}  // namespace

std::optional<std::string> receive() {
  return receive_line(false);
}

void send(const std::string& line) {
  twintick_host_send(line.c_str(), false);
}

std::optional<std::string> exchange(const std::string& line) {
  twintick_host_send(line.c_str(), true);
  return receive_line(true);
}

void continue_soon() {
  twintick_host_continue_soon();
}

double background_ns() {
  return twintick_host_background_ms() * 1e6;
}

}  // namespace twintick::platform::host
