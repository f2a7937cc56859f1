#include "execution_context.h"

#include <emscripten/em_macros.h>

namespace twintick::workloads::yield::scheduler {

// The Asyncify pass turns these imports into functions of the module. It rewrites whatever calls a
// function that uses the first two, and neither that function nor one that uses the last two.
extern "C" {
[[clang::import_module("asyncify"), clang::import_name("start_unwind")]] void start_unwind(
    ExecutionContext::Frames* frames);
[[clang::import_module("asyncify"), clang::import_name("stop_rewind")]] void stop_rewind();
[[clang::import_module("asyncify"), clang::import_name("start_rewind")]] void start_rewind(
    ExecutionContext::Frames* frames);
[[clang::import_module("asyncify"), clang::import_name("stop_unwind")]] void stop_unwind();
}

// Inlined, it would keep its caller from being rewritten. The export is what stops wasm-opt.
[[gnu::noinline]] EMSCRIPTEN_KEEPALIVE void ExecutionContext::suspend() {
  suspended_ = !suspended_;
  if (suspended_) {
    start_unwind(&frames_);
  } else {
    stop_rewind();
  }
}

void CallerContext::switch_to(ExecutionContext& first) {
  const WasmStack own = WasmStack::current();
  for (ExecutionContext* context = &first; context != this;) {
    Routine& routine = *context->routine_;
    context->stack_.make_current();
    if (context->suspended_) {
      start_rewind(&context->frames_);
    } else {
      routine.begin();
    }
    routine.run();
    if (context->suspended_) {
      stop_unwind();
      context = context->next_;
    } else {
      context = &routine.end();
    }
  }
  own.make_current();
}

}  // namespace twintick::workloads::yield::scheduler
