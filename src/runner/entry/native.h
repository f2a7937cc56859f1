#pragma once

#include <string>
#include <vector>

namespace twintick::entry {

/// A driver sets these for the process that it starts: the descriptor of a socket, and `--clock`.
inline constexpr const char* channel_variable = "TWINTICK_CHANNEL";
inline constexpr const char* clock_variable = "TWINTICK_CLOCK";
/// And this, if there is a cap: the MiB that the process may allocate.
inline constexpr const char* memory_variable = "TWINTICK_MEMORY_CAP";
/// Set for a process that is only asked for its benchmarks.
inline constexpr const char* listing_variable = "TWINTICK_LISTING";

/// What a program does with its command line. The runner by itself has none.
struct FrontEnd {
  /// `twintick::run`, in a process that no driver started.
  int (*run)(int argc, char** argv);
  std::vector<std::string> (*take_arguments)(int& argc, char** argv);
};

/// For a static initialiser; returns true.
bool install(FrontEnd front_end);

}  // namespace twintick::entry
