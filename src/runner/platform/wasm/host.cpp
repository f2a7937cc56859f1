#include "runner/platform/wasm/host.h"

#include <emscripten.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>

// Addresses cross as doubles. As pointers they would be signed, or under -sMEMORY64 a BigInt.
// clang-format off
EM_JS_DEPS(twintick_host, "$UTF8ToString,$stringToNewUTF8,$twintickInputs");

EM_JS(double, twintick_host_receive, (bool block), {
  const line = Module["host"].receive(Boolean(block));
  return line === null ? 0 : stringToNewUTF8(line);
});
EM_JS(void, twintick_host_send, (double line, bool block), {
  Module["host"].send(UTF8ToString(line), Boolean(block));
});
EM_JS(void, twintick_host_continue_soon, (), { Module["host"].continueSoon(); });
EM_JS(double, twintick_host_background_ms, (), { return Module["host"].backgroundMs(); });
EM_JS(void, twintick_host_mark, (int kind), { Module["host"]?.mark(kind); });
EM_JS(void, twintick_host_exit, (int status), {
  if (!Module["host"]) {
    throw new Error("a thread called exit(" + status + ")");
  }
  Module["host"].exited(status);
});
EM_JS(bool, twintick_host_miss_variable, (double name), {
  return !Module["host"] || Module["host"].missVariable(UTF8ToString(name));
});
// clang-format on

namespace {

double address_of(const char* text) {
  return static_cast<double>(reinterpret_cast<std::uintptr_t>(text));
}

}  // namespace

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
    host_listens = twintick_host_miss_variable(address_of(name));
  }
  return value;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace twintick::platform::host {
namespace {

std::optional<std::string> receive_line(bool block) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  auto* text = reinterpret_cast<char*>(static_cast<std::uintptr_t>(twintick_host_receive(block)));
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
  twintick_host_send(address_of(line.c_str()), false);
}

std::optional<std::string> exchange(const std::string& line) {
  twintick_host_send(address_of(line.c_str()), true);
  return receive_line(true);
}

void continue_soon() {
  twintick_host_continue_soon();
}

void mark(Mark kind) {
  twintick_host_mark(static_cast<int>(kind));
}

double background_ns() {
  return twintick_host_background_ms() * 1e6;
}

}  // namespace twintick::platform::host
