#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "runner/platform/native/arm_processors.h"
#include "runner/platform/native/read_file.h"
#include "runner/platform/native/system.h"

namespace twintick::platform {
namespace {

std::optional<cpu_set_t> affinity_before_pinning;

std::vector<std::string> entries_in(const char* path, char terminator) {
  const std::string bytes = read_file(path);
  std::vector<std::string> entries;
  for (std::size_t start = 0; start < bytes.size(); start += entries.back().size() + 1) {
    entries.push_back(bytes.substr(start, bytes.find(terminator, start) - start));
  }
  return entries;
}

/// The value on the first "key : value" line of a file in /proc.
std::string proc_value(const char* path, const std::string& key) {
  for (const std::string& line : entries_in(path, '\n')) {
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
  const auto value = [](const char* key) { return proc_value("/proc/cpuinfo", key); };
  const std::string name = value("model name");
  return name.empty() ? arm_processor_name(value("CPU implementer"), value("CPU part")) : name;
}

std::optional<double> busy_seconds() {
  std::string ticks = proc_value("/proc/stat", "cpu ");
  if (ticks.empty()) {
    return std::nullopt;
  }
  // User, nice and system.
  double busy = 0;
  char* next = ticks.data();
  for (int field = 0; field < 3; ++field) {
    busy += static_cast<double>(std::strtoull(next, &next, 10));
  }
  return busy / static_cast<double>(sysconf(_SC_CLK_TCK));
}

std::string own_executable() {
  std::array<char, PATH_MAX> path{};
  return readlink("/proc/self/exe", path.data(), path.size() - 1) < 0 ? "" : path.data();
}

std::vector<std::string> own_arguments() {
  return entries_in("/proc/self/cmdline", '\0');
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

// Not getrusage's, which starts at the size of the parent.
std::optional<std::uint64_t> peak_resident_bytes() {
  const std::uint64_t bytes = proc_bytes("/proc/self/status", "VmHWM");
  return bytes > 0 ? std::optional(bytes) : std::nullopt;
}

std::optional<std::uint64_t> free_memory_bytes() {
  const std::uint64_t available = proc_bytes("/proc/meminfo", "MemAvailable");
  const std::uint64_t allowed =
      std::strtoull(read_file("/sys/fs/cgroup/memory.max").c_str(), nullptr, 10);
  const std::uint64_t bytes = allowed > 0 ? std::min(available, allowed) : available;
  return bytes > 0 ? std::optional(bytes) : std::nullopt;
}

// Linux hands out memory that it does not have, and later kills some process for it. With a limit
// the allocation fails instead. What is mapped already, a sanitizer's shadow say, is on top.
bool limit_memory_growth(std::uint64_t bytes) {
  const rlim_t wanted = proc_bytes("/proc/self/status", "VmData") + bytes;
  rlimit limit{};
  if (getrlimit(RLIMIT_DATA, &limit) != 0 || wanted > limit.rlim_max) {
    return false;
  }
  limit.rlim_cur = wanted;
  return setrlimit(RLIMIT_DATA, &limit) == 0;
}

void confine_to_driver() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (std::FILE* const score = std::fopen("/proc/self/oom_score_adj", "w")) {
    std::fputs("1000", score);
    std::fclose(score);
  }
}

}  // namespace twintick::platform
