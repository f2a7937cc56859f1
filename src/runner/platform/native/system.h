#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What POSIX has no call for. Each operating system has a file of its own.

namespace twintick::platform {

/// Empty if unknown.
std::string cpu_model();

/// Seconds that all processors together have been busy since boot.
std::optional<double> busy_seconds();

std::string own_executable();

/// The command line that started this process, whatever `main` has since taken out of `argv`.
std::vector<std::string> own_arguments();

/// Keeps the calling thread on one processor, until `unpin_thread`. False if it cannot.
bool pin_thread(std::uint32_t cpu);
void unpin_thread();

/// For a process that a driver started: it ends with the driver, and runs out of memory before
/// the machine does.
void confine_to_driver();

}  // namespace twintick::platform
