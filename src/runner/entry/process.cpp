#include "runner/entry/process.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>

#include "runner/entry/bundle_inputs.h"
#include "runner/entry/native.h"
#include "runner/platform/native/memory_cap.h"
#include "runner/platform/native/system.h"

namespace twintick::entry {
namespace {

std::FILE* original_output = nullptr;

}  // namespace

extern "C" void twintick_prepare_process() {
  // Descriptor 3 stays free for the driver's channel.
  original_output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 10), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  launch_folder();
  const std::string program = platform::own_executable();
  take_bundle_inputs(program.substr(0, program.rfind('/') + 1));
  if (const char* const mib = std::getenv(memory_variable)) {
    platform::cap_memory(static_cast<std::uint32_t>(std::strtoul(mib, nullptr, 10)));
    unsetenv(memory_variable);
  }
}

std::FILE* real_output() {
  return original_output;
}

const std::string& launch_folder() {
  static const std::string folder = [] {
    std::array<char, PATH_MAX> path{};
    return std::string(getcwd(path.data(), path.size()) == nullptr ? "" : path.data());
  }();
  return folder;
}

}  // namespace twintick::entry
