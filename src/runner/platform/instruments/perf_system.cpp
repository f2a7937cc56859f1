#include "runner/platform/instruments/perf_system.h"

#include <dirent.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <string>

#include "model/concat.h"

namespace twintick::platform {
namespace {

template <typename Result>
Result or_negative_errno(Result result) {
  return result < 0 ? -errno : result;
}

class LinuxPerfSystem final : public PerfSystem {
 public:
  std::vector<pid_t> threads() override {
    std::vector<pid_t> ids;
    if (DIR* const folder = opendir("/proc/self/task")) {
      while (const dirent* const entry = readdir(folder)) {
        if (entry->d_name[0] != '.') {
          ids.push_back(std::stoi(entry->d_name));
        }
      }
      closedir(folder);
    }
    std::sort(ids.begin(), ids.end());
    return ids;
  }

  std::vector<std::uint32_t> core_kinds() override {
    std::vector<std::uint32_t> types;
    for (const char* name : {"cpu_core", "cpu_atom", "cpu_lowpower"}) {
      const std::string path = model::concat("/sys/bus/event_source/devices/", name, "/type");
      if (std::FILE* const file = std::fopen(path.c_str(), "r")) {
        if (std::array<char, 16> line{}; std::fgets(line.data(), line.size(), file) != nullptr) {
          types.push_back(static_cast<std::uint32_t>(std::stoul(line.data())));
        }
        std::fclose(file);
      }
    }
    return types;
  }

  int open(const perf_event_attr& attributes, pid_t thread, int leader) override {
    constexpr int any_cpu = -1;
    // The kernel writes to the attributes when it rejects their size.
    perf_event_attr copy = attributes;
    return or_negative_errno(static_cast<int>(
        syscall(SYS_perf_event_open, &copy, thread, any_cpu, leader, PERF_FLAG_FD_CLOEXEC)));
  }

  int enable_group(int leader) override {
    return or_negative_errno(ioctl(leader, PERF_EVENT_IOC_ENABLE, PERF_IOC_FLAG_GROUP));
  }

  ssize_t read(int leader, std::span<std::uint64_t> words) override {
    return or_negative_errno(::read(leader, words.data(), words.size_bytes()));
  }

  void close(int descriptor) override { ::close(descriptor); }
};

}  // namespace

PerfSystem& linux_perf_system() {
  static LinuxPerfSystem system;
  return system;
}

}  // namespace twintick::platform
