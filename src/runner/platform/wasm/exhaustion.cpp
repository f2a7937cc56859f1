// How a module, of a suite or of a program, tells its host that it has run out of stack or threads.

#include <emscripten.h>
#include <emscripten/stack.h>

#include <cstdint>

#include "runner/platform/wasm/host.h"

// clang-format off
EM_JS(void, twintick_host_no_thread, (), { Module["host"]?.threadRefused(); });
// clang-format on

void twintick::platform::host::refuse_thread() {
  twintick_host_no_thread();
}

/// After a trap. The stack is the lowest part of memory, so its pointer wraps when it overflows.
/// A function that calls nothing does not move the pointer, hence the allowance.
extern "C" EMSCRIPTEN_KEEPALIVE bool twintick_stack_overflowed() {
  const std::uintptr_t pointer = emscripten_stack_get_current();
  return pointer < 0x40000 || pointer > 0xF0000000;
}
