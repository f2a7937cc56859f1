#include <crt_externs.h>
#include <mach-o/dyld.h>
#include <sys/resource.h>
#include <sys/sysctl.h>

#include <array>

#include "runner/measure/allocation_meter.h"
#include "runner/platform/native/system.h"

namespace twintick::platform {
namespace {

// Copied before `main` can change them.
const std::vector<std::string> first_arguments(*_NSGetArgv(), *_NSGetArgv() + *_NSGetArgc());

}  // namespace

std::string cpu_model() {
  std::array<char, 256> name{};
  std::size_t size = name.size() - 1;
  sysctlbyname("machdep.cpu.brand_string", name.data(), &size, nullptr, 0);
  return name.data();
}

std::optional<double> busy_seconds() {
  return std::nullopt;
}

std::string own_executable() {
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
}

std::vector<std::string> own_arguments() {
  return first_arguments;
}

std::optional<std::uint64_t> peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss);
}

std::optional<std::uint64_t> free_memory_bytes() {
  return std::nullopt;
}

std::unique_ptr<measure::Instrument> make_allocation_meter() {
  return std::make_unique<measure::AllocationMeter>(
      "natively, allocations are counted only on Linux; see a wasm target");
}

std::unique_ptr<measure::Instrument> make_profiler() {
  return nullptr;
}

// macOS lets a program neither cap its heap, nor pin a thread, nor tie its life to its parent's.

bool limit_memory_growth(std::uint64_t /*bytes*/) {
  return false;
}

bool pin_thread(std::uint32_t /*cpu*/) {
  return false;
}

void unpin_thread() {}

void confine_to_driver() {}

}  // namespace twintick::platform
