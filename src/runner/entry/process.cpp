#include "runner/entry/process.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <climits>
#include <cstdlib>
#include <ctime>

#include "model/protocol/agent_side.h"
#include "runner/entry/bundle_inputs.h"
#include "runner/entry/native.h"
#include "runner/platform/native/memory_cap.h"
#include "runner/platform/native/missing_files.h"
#include "runner/platform/native/system.h"

namespace twintick::entry {
namespace {

std::FILE* original_output = nullptr;
/// Nobody knows when the process was started, but loading it is all work for the processor.
constinit double loading_ns = 0;
constinit std::chrono::steady_clock::time_point prepared_at;

/// At once, since the process may end in any way. The variable is gone when the runner takes over.
void tell_of_missing_file(const char* path) {
  if (const char* const channel = std::getenv(channel_variable)) {
    dprintf(std::stoi(channel), "%s\n", protocol::write_missing_file(path).c_str());
  }
}

}  // namespace

extern "C" void twintick_prepare_process() {
  loading_ns = static_cast<double>(std::clock()) * 1e9 / CLOCKS_PER_SEC;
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
  prepared_at = std::chrono::steady_clock::now();
}

double ns_since_start() {
  const auto since = std::chrono::steady_clock::now() - prepared_at;
  return loading_ns + std::chrono::duration<double, std::nano>(since).count();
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
