#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/measure/instrument.h"

// What POSIX has no call for. Each operating system has files of its own.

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

std::optional<std::uint64_t> peak_resident_bytes();
/// What programs could still take, within the limit of this process's container.
std::optional<std::uint64_t> free_memory_bytes();
/// Makes allocations fail once they add this much to what the process has. False if it cannot.
bool limit_memory_growth(std::uint64_t bytes);

/// For a process that a driver started: it ends with the driver, and is the first to go if the
/// machine runs out of memory.
void confine_to_driver();

/// From now on, this process's allocations take a detour. So it is for one that times nothing more.
std::unique_ptr<measure::Instrument> make_allocation_meter();

/// Samples the calling thread's stack while a loop is timed. When it is destroyed, it writes what
/// shell/profile/native.js reads to the file that `TWINTICK_PROFILE` names. Null if it cannot.
std::unique_ptr<measure::Instrument> make_profiler();

}  // namespace twintick::platform
