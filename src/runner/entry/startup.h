#pragma once

#include <chrono>

namespace twintick::entry {

/// Times a process's start-up. Nobody knows when it was started, but loading it is all work for the
/// processor.
class Startup {
 public:
  /// A process inherits the CPU time that it took to give up a copy of its driver's memory, which
  /// can be ten times its own. A driver that has forked therefore sets `restart_variable`, and this
  /// then starts the program again in the same process, from a time that it knows.
  void note_loaded();
  /// What has been done since `note_loaded` is left out.
  void resume() { resumed_at_ = std::chrono::steady_clock::now(); }
  [[nodiscard]] double ns() const;

 private:
  double loading_ns_ = 0;
  std::chrono::steady_clock::time_point resumed_at_;
};

/// Empty at first, and then the CPU time at the restart.
inline constexpr const char* restart_variable = "TWINTICK_RESTART";

}  // namespace twintick::entry
