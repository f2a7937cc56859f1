#include "runner/entry/process.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>

#include "model/protocol/agent_side.h"
#include "runner/entry/bundle_inputs.h"
#include "runner/entry/native.h"
#include "runner/entry/startup.h"
#include "runner/platform/native/memory_cap.h"
#include "runner/platform/native/missing_files.h"
#include "runner/platform/native/system.h"

namespace twintick::entry {
namespace {

std::FILE* original_output = nullptr;
constinit Startup startup;

/// At once, since the process may end in any way. The variable is gone when the runner takes over.
void tell_of_missing_file(const char* path) {
  if (const char* const channel = std::getenv(channel_variable)) {
    dprintf(std::stoi(channel), "%s\n", protocol::write_missing_file(path).c_str());
  }
}

}  // namespace

extern "C" void twintick_prepare_process() {
  startup.note_loaded();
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
  if (std::getenv(listing_variable) != nullptr) {
    platform::watch_for_missing_files(tell_of_missing_file);
    unsetenv(listing_variable);
  }
  startup.resume();
}

double ns_since_start() {
  return startup.ns();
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
