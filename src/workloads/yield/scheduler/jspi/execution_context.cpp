#include "execution_context.h"

#include <emscripten/em_macros.h>

namespace twintick::workloads::yield::scheduler {

/// In execution_context.js.
extern "C" void twintick_context_wake(ExecutionContext* context);

/// Listed in JSPI_EXPORTS, which wraps it in `WebAssembly.promising`.
extern "C" EMSCRIPTEN_KEEPALIVE void twintick_context_start(ExecutionContext* context) {
  context->start();
}

void ExecutionContext::run_routine() {
  routine_->begin();
  routine_->run();
  twintick_context_wake(&routine_->end());
}

}  // namespace twintick::workloads::yield::scheduler
