#include "runner/platform/native/stack_watch.h"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <string>
#include <string_view>

#include "model/protocol/agent_side.h"
#include "runner/platform/native/memory_cap.h"

namespace twintick::platform {
namespace {

/// How far beyond the stack's end one large frame may reach.
constexpr std::uintptr_t overshoot = std::uintptr_t{64} << 20U;

int channel_descriptor = -1;
std::uintptr_t stack_top = 0;
std::uintptr_t stack_size = 0;
std::array<char, 65536> handler_stack;
/// Made in advance, and never freed.
const std::string* out_of_memory_line = nullptr;

void tell_driver(std::string_view line) {
  [[maybe_unused]] const auto ignored = write(channel_descriptor, line.data(), line.size());
}

// The handler is reset on entry, so the signal then takes its usual course.
void on_fault(int signal, siginfo_t* info, void* /*context*/) {
  const std::uintptr_t depth = stack_top - reinterpret_cast<std::uintptr_t>(info->si_addr);
  if (signal == SIGSEGV && depth < stack_size + overshoot) {
    tell_driver("{\"crash\":\"stack overflow\"}\n");
  } else if (errno == ENOMEM) {
    // It has used a null pointer from malloc, or nothing has caught a std::bad_alloc.
    tell_driver(*out_of_memory_line);
  }
  raise(signal);
}

}  // namespace

void report_exhaustion_to(int channel) {
  rlimit limit{};
  struct sigaction action {};
  // A handler that is there already, a sanitizer's say, knows more than this one.
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ||
      sigaction(SIGSEGV, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) {
    return;
  }
  channel_descriptor = channel;
  out_of_memory_line =
      new std::string(protocol::write_crash("out of memory" + memory_cap_remedy()) + '\n');
  stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  stack_size = limit.rlim_cur;

  stack_t stack{};
  stack.ss_sp = handler_stack.data();
  stack.ss_size = handler_stack.size();
  sigaltstack(&stack, nullptr);
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
  if (struct sigaction before{};
      sigaction(SIGABRT, nullptr, &before) == 0 && before.sa_handler == SIG_DFL) {
    sigaction(SIGABRT, &action, nullptr);
  }
}

}  // namespace twintick::platform
