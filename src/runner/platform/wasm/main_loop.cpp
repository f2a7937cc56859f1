#include "runner/platform/wasm/main_loop.h"

#include <emscripten.h>

#include <utility>

// Emscripten's stand-in for setImmediate posts to the parent of a Worker and expects an echo.
// clang-format off
EM_JS_DEPS(twintick_main_loop, "$MainLoop");
EM_JS(void, twintick_use_host_immediates, (), {
  MainLoop.setImmediate = Module["host"].setImmediate;
});
// clang-format on

namespace twintick::platform {
namespace {

/// Emscripten has one main loop.
MainLoop* running = nullptr;

}  // namespace

MainLoop::MainLoop(measure::Agent& agent, std::function<void()> on_answer)
    : agent_(agent), on_answer_(std::move(on_answer)) {
  twintick_use_host_immediates();
}

void MainLoop::start(const protocol::Request& request) {
  agent_.accept(request);
  looping_ = request.operation == protocol::Operation::Measure;
  if (!looping_) {
    run_at_once();
    return;
  }
  running = this;
  if (request.procedure.pace == model::Pace::Frame) {
    emscripten_set_main_loop(turn, 0, false);
  } else {
    // The first turn is scheduled before the timing can change. Left to a frame, it would never
    // come in a hidden tab.
    emscripten_set_main_loop(turn, 1000, false);
    emscripten_set_main_loop_timing(EM_TIMING_SETIMMEDIATE, 0);
  }
}

void MainLoop::resume() {
  if (!std::exchange(waiting_, false)) {
    return;
  }
  if (looping_) {
    emscripten_resume_main_loop();
  } else {
    run_at_once();
  }
}

void MainLoop::turn() {
  const measure::Step step = running->agent_.step();
  if (step == measure::Step::Waiting) {
    // Turning meanwhile would compete with the events that are being timed.
    running->waiting_ = true;
    emscripten_pause_main_loop();
  } else if (step == measure::Step::Done) {
    emscripten_cancel_main_loop();
    running->on_answer_();
  }
}

void MainLoop::run_at_once() {
  measure::Step step = agent_.step();
  while (step == measure::Step::More) {
    step = agent_.step();
  }
  waiting_ = step == measure::Step::Waiting;
  if (!waiting_) {
    on_answer_();
  }
}

}  // namespace twintick::platform
