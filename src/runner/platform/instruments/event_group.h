#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/grid.h"
#include "runner/measure/instrument.h"
#include "runner/platform/instruments/perf_system.h"

namespace twintick::platform {

/// A `type` and `config` of `perf_event_attr`.
struct Event {
  std::uint32_t type = 0;
  std::uint64_t config = 0;
};

/// Events that the kernel counts together, in user mode, on all of the process's threads.
///
/// Each thread that exists at construction gets a group, which the threads that it starts later
/// inherit: the kernel adds their counts to its own, also after they end. So the groups are opened
/// once and count all the time, and a span costs one read per group at each end.
///
/// A group counts on one kind of core only, so with `core_kinds` a thread gets one for each.
class EventGroup {
 public:
  EventGroup(PerfSystem& system, std::vector<Event> events,
             std::vector<std::uint32_t> core_kinds = {});
  ~EventGroup();
  EventGroup(const EventGroup&) = delete;
  EventGroup& operator=(const EventGroup&) = delete;

  void start();
  void stop();

  /// Per event, in order: the total of the spans since the last call, corrected for multiplexing,
  /// or the reason why there is none.
  std::vector<measure::Reading> take_totals();

 private:
  /// A count, the time its thread ran, and the part of that time for which the PMU was counting.
  struct Count {
    std::uint64_t value = 0;
    std::uint64_t enabled_ns = 0;
    std::uint64_t running_ns = 0;
  };

  struct OpenEvent {
    int descriptor = -1;
    Count at_start;
    Count total;
  };

  bool open_all();
  void open_group(std::size_t row, pid_t thread, std::uint32_t core_kind);
  void close_all();
  [[nodiscard]] int leader(std::size_t row) const;
  template <typename Visit>
  void read_group(std::size_t row, Visit visit);
  [[nodiscard]] Count thread_total(std::size_t first_row, std::size_t event) const;
  [[nodiscard]] measure::Reading total(std::size_t event) const;

  PerfSystem& system_;
  std::vector<Event> events_;
  /// Zero alone leaves the choice to the kernel.
  std::vector<std::uint32_t> core_kinds_;
  /// Group by event. The groups of a thread follow each other.
  model::Grid<OpenEvent> opened_;
  /// Per event: why it is not counted, or empty.
  std::vector<std::string> open_failures_;
  std::string read_failure_;
  std::vector<std::uint64_t> words_;
};

}  // namespace twintick::platform
