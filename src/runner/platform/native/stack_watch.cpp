#include "runner/platform/native/stack_watch.h"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <string_view>

namespace twintick::platform {
namespace {

/// How far beyond the stack's end one large frame may reach.
constexpr std::uintptr_t overshoot = std::uintptr_t{64} << 20U;

int channel_descriptor = -1;
std::uintptr_t stack_top = 0;
std::uintptr_t stack_size = 0;
std::array<char, 65536> handler_stack;

// The handler is reset on entry, so the signal then takes its usual course.
void on_fault(int signal, siginfo_t* info, void* /*context*/) {
  const std::uintptr_t depth = stack_top - reinterpret_cast<std::uintptr_t>(info->si_addr);
  if (depth < stack_size + overshoot) {
    constexpr std::string_view line = "{\"crash\":\"stack overflow\"}\n";
    [[maybe_unused]] const auto ignored = write(channel_descriptor, line.data(), line.size());
  }
  raise(signal);
}

}  // namespace

void report_stack_overflow_to(int channel) {
  rlimit limit{};
  struct sigaction action {};
  // A handler that is there already, a sanitizer's say, knows more than this one.
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ||
      sigaction(SIGSEGV, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) {
    return;
  }
  channel_descriptor = channel;
  stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  stack_size = limit.rlim_cur;

  stack_t stack{};
  stack.ss_sp = handler_stack.data();
  stack.ss_size = handler_stack.size();
  sigaltstack(&stack, nullptr);
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace twintick::platform
