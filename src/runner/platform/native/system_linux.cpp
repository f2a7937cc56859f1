#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>

#include "runner/platform/native/system.h"

namespace twintick::platform {
namespace {

std::optional<cpu_set_t> affinity_before_pinning;

/// The value on the first "key : value" line of a file in /proc.
std::string proc_value(const char* path, const std::string& key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const std::size_t start = line.find_first_not_of(" \t:", key.size());
    if (line.starts_with(key) && start != std::string::npos) {
      return line.substr(start);
    }
  }
  return {};
}

rlim_t proc_bytes(const char* path, const std::string& key) {
  return std::strtoull(proc_value(path, key).c_str(), nullptr, 10) * 1024;
}

}  // namespace

std::string cpu_model() {
  return proc_value("/proc/cpuinfo", "model name");
}

std::optional<double> busy_seconds() {
  std::ifstream file("/proc/stat");
  std::string label;
  double user = 0;
  double nice = 0;
  double system = 0;
  if (!(file >> label >> user >> nice >> system)) {
    return std::nullopt;
  }
  return (user + nice + system) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

std::filesystem::path own_executable() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::vector<std::string> own_arguments() {
  std::ifstream file("/proc/self/cmdline");
  std::vector<std::string> arguments;
  for (std::string argument; std::getline(file, argument, '\0');) {
    arguments.push_back(argument);
  }
  return arguments;
}

bool pin_thread(std::uint32_t cpu) {
  cpu_set_t before;
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(cpu, &only);
  if (sched_getaffinity(0, sizeof before, &before) != 0 ||
      sched_setaffinity(0, sizeof only, &only) != 0) {
    return false;
  }
  affinity_before_pinning = affinity_before_pinning.value_or(before);
  return true;
}

void unpin_thread() {
  if (affinity_before_pinning) {
    sched_setaffinity(0, sizeof(cpu_set_t), &*affinity_before_pinning);
    affinity_before_pinning.reset();
  }
}

// Linux hands out memory that it does not have, and later kills some process for it. With a limit
// the allocation fails instead. What is mapped already, a sanitizer's shadow say, is on top.
void confine_to_driver() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  const rlim_t available = proc_bytes("/proc/meminfo", "MemAvailable");
  const rlim_t wanted = proc_bytes("/proc/self/status", "VmData") + available / 10 * 9;
  rlimit limit{};
  if (available > 0 && getrlimit(RLIMIT_DATA, &limit) == 0 && wanted < limit.rlim_cur) {
    limit.rlim_cur = wanted;
    setrlimit(RLIMIT_DATA, &limit);
  }
}

}  // namespace twintick::platform
