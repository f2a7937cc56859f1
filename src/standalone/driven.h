#pragma once

#include <optional>

namespace twintick::app {

/// A driver sets these for the process that it starts: the descriptor of a socket, and `--clock`.
inline constexpr const char* channel_variable = "TWINTICK_CHANNEL";
inline constexpr const char* clock_variable = "TWINTICK_CLOCK";

/// If a driver started this process, answers it until it hangs up, and returns the exit status.
std::optional<int> serve_driver();

}  // namespace twintick::app
