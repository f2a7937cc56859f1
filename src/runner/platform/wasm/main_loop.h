#pragma once

#include <functional>

#include "runner/measure/agent.h"

namespace twintick::platform {

/// The wasm main-loop adapter: pumps the agent without holding on to the event loop.
class MainLoop {
 public:
  /// `on_answer` is called when the agent has answered a request.
  MainLoop(measure::Agent& agent, std::function<void()> on_answer);

  /// A program that runs by itself takes one step per turn of `emscripten_set_main_loop`. A driven
  /// one runs at once, since the other targets are waiting.
  void start(const protocol::Request& request);
  /// A call that waited on the event loop has ended.
  void resume();

 private:
  static void turn();
  void run_at_once();

  measure::Agent& agent_;
  std::function<void()> on_answer_;
  bool looping_ = false;
  bool waiting_ = false;
};

}  // namespace twintick::platform
