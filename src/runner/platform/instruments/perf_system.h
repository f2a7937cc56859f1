#pragma once

#include <linux/perf_event.h>
#include <sys/types.h>

#include <cstdint>
#include <span>
#include <vector>

namespace twintick::platform {

/// What the counters ask of Linux. Tests script it, since many machines have no PMU. As in the
/// kernel, a failure is a negative errno.
class PerfSystem {
 public:
  virtual ~PerfSystem() = default;

  /// The ids of this process's threads. Empty if they cannot be listed.
  virtual std::vector<pid_t> threads() = 0;
  /// A hybrid processor has a PMU for each kind of core: these are their types. Otherwise empty.
  virtual std::vector<std::uint32_t> core_kinds() = 0;
  /// A descriptor for an event of `thread` in the group of `leader`, or in a new one for -1.
  virtual int open(const perf_event_attr& attributes, pid_t thread, int leader) = 0;
  virtual int enable_group(int leader) = 0;
  /// The number of bytes read.
  virtual ssize_t read(int leader, std::span<std::uint64_t> words) = 0;
  virtual void close(int descriptor) = 0;
};

PerfSystem& linux_perf_system();

}  // namespace twintick::platform
