#include <doctest/doctest.h>

#include <cerrno>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "runner/platform/instruments/linux_software.h"
#include "runner/platform/instruments/perf_errors.h"
#include "runner/platform/instruments/pmu.h"

namespace twintick::platform {
namespace {

/// A kernel whose PMU counts what a test tells it to.
class ScriptedSystem final : public PerfSystem {
 public:
  struct Descriptor {
    perf_event_attr attributes;
    pid_t thread;
    int leader;
    bool enabled = false;
    std::uint64_t value = 0;
    std::uint64_t enabled_ns = 0;
    std::uint64_t running_ns = 0;
  };

  /// Successive listings; the last one repeats.
  std::deque<std::vector<pid_t>> listings{{10}};
  std::map<std::uint64_t, int> error_by_event;
  std::map<pid_t, int> error_by_thread;
  int enable_error = 0;
  /// Of a hybrid processor, and the one that threads now run on.
  std::vector<std::uint32_t> kinds;
  std::uint32_t present_kind = 0;
  /// Results for the next reads, in place of real ones.
  std::deque<ssize_t> read_results;
  std::map<int, Descriptor> descriptors;

  /// `thread` runs for `enabled_ns`, for `running_ns` of which the PMU counts.
  void run(pid_t thread, const std::map<std::uint64_t, std::uint64_t>& counts,
           std::uint64_t enabled_ns = 1000, std::uint64_t running_ns = 1000) {
    for (auto& [number, descriptor] : descriptors) {
      if (descriptor.thread == thread && descriptors.at(descriptor.leader).enabled) {
        descriptor.enabled_ns += enabled_ns;
        if (descriptor.attributes.config >> 32U == present_kind) {
          const auto count = counts.find(descriptor.attributes.config & 0xFFFFFFFFU);
          descriptor.value += count == counts.end() ? 0 : count->second;
          descriptor.running_ns += running_ns;
        }
      }
    }
  }

  std::vector<std::uint32_t> core_kinds() override { return kinds; }

  std::vector<pid_t> threads() override {
    std::vector<pid_t> listing = listings.front();
    if (listings.size() > 1) {
      listings.pop_front();
    }
    return listing;
  }

  int open(const perf_event_attr& attributes, pid_t thread, int leader) override {
    if (const int error = error_by_thread[thread] + error_by_event[attributes.config]) {
      return -error;
    }
    const int number = next_number_++;
    descriptors[number] = {attributes, thread, leader < 0 ? number : leader};
    return number;
  }

  int enable_group(int leader) override {
    descriptors.at(leader).enabled = enable_error == 0;
    return -enable_error;
  }

  ssize_t read(int leader, std::span<std::uint64_t> words) override {
    if (!read_results.empty()) {
      const ssize_t result = read_results.front();
      read_results.pop_front();
      return result;
    }
    std::vector<std::uint64_t> group{0, descriptors.at(leader).enabled_ns,
                                     descriptors.at(leader).running_ns};
    for (const auto& [number, descriptor] : descriptors) {
      if (descriptor.leader == leader) {
        ++group[0];
        group.push_back(descriptor.value);
      }
    }
    if (group.size() > words.size()) {
      return -ENOSPC;
    }
    std::copy(group.begin(), group.end(), words.begin());
    return static_cast<ssize_t>(group.size() * sizeof(std::uint64_t));
  }

  void close(int descriptor) override { CHECK(descriptors.erase(descriptor) == 1); }

 private:
  int next_number_ = 0;
};

constexpr std::uint64_t cycles = PERF_COUNT_HW_CPU_CYCLES;
constexpr std::uint64_t instructions = PERF_COUNT_HW_INSTRUCTIONS;
constexpr std::uint64_t branch_misses = PERF_COUNT_HW_BRANCH_MISSES;
constexpr std::uint64_t cache_misses = PERF_COUNT_HW_CACHE_MISSES;

template <typename Work>
std::map<std::string, measure::Reading> count(measure::Instrument& instrument, Work work) {
  instrument.start();
  work();
  instrument.stop();
  return instrument.take_measurements();
}

bool is_absent_with(const measure::Reading& reading, const std::string& words) {
  return !reading.value && reading.reason.find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("the PMU opens one inherited, user-mode group per thread, and closes them all") {
  ScriptedSystem system;
  system.listings = {{10, 11}};
  {
    const PmuInstrument pmu(system);
    CHECK(pmu.id() == "PMU Counter");
    REQUIRE(system.descriptors.size() == 8);
    for (const auto& [number, descriptor] : system.descriptors) {
      const perf_event_attr& attributes = descriptor.attributes;
      CHECK(descriptor.leader == (descriptor.thread == 10 ? 0 : 4));
      CHECK(attributes.type == PERF_TYPE_HARDWARE);
      CHECK((attributes.exclude_kernel == 1 && attributes.inherit == 1));
      CHECK((attributes.read_format & PERF_FORMAT_GROUP) != 0);
    }
  }
  CHECK(system.descriptors.empty());
}

TEST_CASE("the PMU adds up threads and spans, and leaves out what lies between") {
  ScriptedSystem system;
  system.listings = {{10, 11}};
  PmuInstrument pmu(system);
  system.run(10, {{cycles, 9000}});
  pmu.start();
  system.run(10, {{cycles, 100}, {instructions, 300}, {branch_misses, 7}});
  pmu.stop();
  system.run(11, {{cycles, 9000}});
  auto readings = count(pmu, [&] {
    system.run(11, {{cycles, 100}, {instructions, 201}, {cache_misses, 3}});
  });
  CHECK(readings["CPU cycles"].value == 200);
  CHECK(readings["CPU cycles"].unit == "cycles");
  CHECK(readings["CPU instructions"].value == 501);
  CHECK(readings["Branch misses"].value == 7);
  CHECK(readings["Cache misses"].value == 3);
  CHECK(readings["Instructions per cycle"].value == 2.505);
  CHECK(readings["Instructions per cycle"].is_ratio);

  readings = count(pmu, [&] { system.run(10, {{cycles, 5}}); });
  CHECK(readings["CPU cycles"].value == 5);
}

TEST_CASE("multiplexing is corrected per thread, by the span's own share of running time") {
  ScriptedSystem system;
  system.listings = {{10, 11, 12}};
  PmuInstrument pmu(system);
  system.run(10, {{cycles, 1'000'000}}, 1'000'000, 1'000'000);
  auto readings = count(pmu, [&] {
    system.run(10, {{cycles, 101}}, 1000, 400);
    system.run(11, {{cycles, 50}}, 1000, 1000);
  });
  CHECK(readings["CPU cycles"].value == 101 * 2.5 + 50);
}

TEST_CASE("on a hybrid processor, the counts of each kind of core are added, and not scaled") {
  ScriptedSystem system;
  system.kinds = {4, 10};
  PmuInstrument pmu(system);
  const auto run_on = [&](std::uint32_t kind, std::uint64_t counted, std::uint64_t running_ns) {
    system.present_kind = kind;
    system.run(10, {{cycles, counted}}, 1000, running_ns);
  };
  CHECK(count(pmu, [&] { run_on(10, 700, 1000); })["CPU cycles"].value == 700);
  auto readings = count(pmu, [&] {
    run_on(4, 300, 1000);
    run_on(10, 700, 1000);
  });
  CHECK(readings["CPU cycles"].value == 1000);
  CHECK(count(pmu, [&] { run_on(10, 700, 500); })["CPU cycles"].value == 1400);
}

TEST_CASE("a kernel that refuses ordinary users is not met with CAP_PERFMON") {
  CHECK(explain_open_error(EACCES).find("CAP_PERFMON") == std::string::npos);
}

TEST_CASE("a group that never got onto the PMU is absent, not zero") {
  ScriptedSystem system;
  PmuInstrument pmu(system);
  auto readings = count(pmu, [&] { system.run(10, {}, 1000, 0); });
  CHECK(is_absent_with(readings["CPU cycles"], "nmi_watchdog"));
  CHECK(is_absent_with(readings["Instructions per cycle"], "nmi_watchdog"));
}

TEST_CASE("no cycles give no instructions per cycle") {
  ScriptedSystem system;
  PmuInstrument pmu(system);
  auto readings = count(pmu, [&] { system.run(10, {{instructions, 5}}); });
  CHECK(is_absent_with(readings["Instructions per cycle"], "no cycles"));
}

TEST_CASE("each refusal of perf_event_open has its cause and remedy") {
  const std::map<int, std::string> remedies{{ENOENT, "virtual PMU"},
                                            {ENODEV, "virtual PMU"},
                                            {EOPNOTSUPP, "virtual PMU"},
                                            {EACCES, "perf_event_paranoid"},
                                            {EPERM, "seccomp"},
                                            {ENOSYS, "CONFIG_PERF_EVENTS"},
                                            {EMFILE, "ulimit -n"},
                                            {ENFILE, "ulimit -n"},
                                            {EBUSY, "stop that profiler"},
                                            {EINVAL, "count it alone"},
                                            {ENOSPC, "count it alone"},
                                            {E2BIG, "Argument list too long"}};
  for (const auto& remedy : remedies) {
    CAPTURE(remedy.first);
    ScriptedSystem system;
    system.error_by_thread[10] = remedy.first;
    PmuInstrument pmu(system);
    const auto readings = count(pmu, [] {});
    CHECK(readings.size() == 5);
    for (const auto& [name, reading] : readings) {
      CHECK(is_absent_with(reading, remedy.second));
    }
  }
}

TEST_CASE("an event that does not open costs only itself and its ratio, even the leader") {
  ScriptedSystem system;
  system.error_by_event[cycles] = ENOENT;
  PmuInstrument pmu(system);
  auto readings = count(pmu, [&] { system.run(10, {{instructions, 8}, {cache_misses, 2}}); });
  CHECK(is_absent_with(readings["CPU cycles"], "no PMU"));
  CHECK(is_absent_with(readings["Instructions per cycle"], "no PMU"));
  CHECK(readings["CPU instructions"].value == 8);
  CHECK(readings["Cache misses"].value == 2);
}

TEST_CASE("a count that lacks a live thread is absent, but an ended thread does not matter") {
  ScriptedSystem system;
  system.listings = {{10, 11}};
  system.error_by_thread[11] = EMFILE;
  PmuInstrument partial(system);
  CHECK(is_absent_with(count(partial, [] {})["CPU cycles"], "ulimit"));

  system.error_by_thread[11] = ESRCH;
  PmuInstrument whole(system);
  CHECK(count(whole, [&] { system.run(10, {{cycles, 4}}); })["CPU cycles"].value == 4);
}

TEST_CASE("a thread that appears while the groups are opened is counted, once") {
  ScriptedSystem system;
  system.listings = {{10}, {10, 11}};
  PmuInstrument pmu(system);
  CHECK(system.descriptors.size() == 8);
  CHECK(count(pmu, [&] { system.run(11, {{cycles, 4}}); })["CPU cycles"].value == 4);
}

TEST_CASE("threads that cannot be listed, or a group that cannot be enabled, give no zero") {
  ScriptedSystem system;
  system.enable_error = EPERM;
  PmuInstrument disabled(system);
  CHECK(is_absent_with(count(disabled, [] {})["CPU cycles"], "security policy"));

  system.listings = {{}};
  PmuInstrument unlisted(system);
  CHECK(is_absent_with(count(unlisted, [] {})["CPU cycles"], "mount /proc"));
}

TEST_CASE("a failed or short read is absent, not zero, and spoils only its own sample") {
  ScriptedSystem system;
  PmuInstrument pmu(system);
  const auto work = [&] { system.run(10, {{cycles, 6}}); };
  system.read_results = {-EIO};
  CHECK(is_absent_with(count(pmu, work)["CPU cycles"], "Input/output error"));
  system.read_results = {0};
  CHECK(is_absent_with(count(pmu, work)["CPU cycles"], "short read"));
  system.read_results = {-ECHILD, -ECHILD};
  CHECK(count(pmu, work)["CPU cycles"].value == 6);
}

TEST_CASE("CPU time is the task clock's, or the process's where perf is refused") {
  ScriptedSystem system;
  LinuxSoftwareInstrument exact(system);
  auto readings = count(exact, [&] { system.run(10, {{PERF_COUNT_SW_TASK_CLOCK, 12345}}); });
  CHECK(readings["CPU time"].value == 12345);

  system.error_by_thread[10] = EACCES;
  LinuxSoftwareInstrument refused(system);
  readings = count(refused, [] {});
  CHECK(readings["CPU time"].value > 0);
  CHECK(readings["CPU time"].reason.empty());
}

}  // namespace twintick::platform
