#include "runner/platform/instruments/event_group.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

#include "model/concat.h"
#include "runner/platform/instruments/perf_errors.h"

namespace twintick::platform {
namespace {

/// A group reads as: the number of events, time enabled, time running, then a value per event.
constexpr std::size_t header_words = 3;
/// PERF_PMU_TYPE_SHIFT, which older headers lack.
constexpr unsigned core_kind_shift = 32;
constexpr int open_attempts = 8;
constexpr int read_attempts = 200;

perf_event_attr attributes_of(const Event& event, std::uint32_t core_kind, bool leads) {
  perf_event_attr attributes{};
  attributes.size = sizeof attributes;
  attributes.type = event.type;
  attributes.config = event.config | std::uint64_t{core_kind} << core_kind_shift;
  attributes.read_format =
      PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  attributes.disabled = leads ? 1 : 0;
  attributes.inherit = 1;
  // Ordinary users may count user mode only.
  attributes.exclude_kernel = 1;
  attributes.exclude_hv = 1;
  return attributes;
}

/// While an ending thread takes its inherited group apart, the kernel answers ECHILD.
ssize_t read_when_whole(PerfSystem& system, int leader, std::span<std::uint64_t> words) {
  ssize_t bytes = system.read(leader, words);
  for (int attempt = 1; bytes == -ECHILD && attempt < read_attempts; ++attempt) {
    std::this_thread::sleep_for(std::chrono::microseconds(20));
    bytes = system.read(leader, words);
  }
  return bytes;
}

std::string explain_read_error(ssize_t bytes) {
  const std::string cause =
      bytes < 0 ? std::generic_category().message(static_cast<int>(-bytes)) : "a short read";
  return model::concat("the counter could not be read (", cause,
                       "); see whether `perf stat` works here");
}

}  // namespace

EventGroup::EventGroup(PerfSystem& system, std::vector<Event> events,
                       std::vector<std::uint32_t> core_kinds)
    : system_(system),
      events_(std::move(events)),
      core_kinds_(core_kinds.empty() ? std::vector<std::uint32_t>{0} : std::move(core_kinds)),
      words_(header_words + events_.size()) {
  for (int attempt = 0; attempt < open_attempts; ++attempt) {
    if (open_all()) {
      return;
    }
    close_all();
  }
  open_failures_.assign(events_.size(),
                        "no steady list of the process's threads could be had; mount /proc, and "
                        "start no threads in the background while the suite starts");
}

EventGroup::~EventGroup() {
  close_all();
}

/// False if a thread appeared meanwhile: nobody can tell whether it inherited a group.
bool EventGroup::open_all() {
  const std::vector<pid_t> threads = system_.threads();
  opened_ = model::Grid<OpenEvent>(threads.size() * core_kinds_.size(), events_.size());
  open_failures_.assign(events_.size(), "");
  for (std::size_t row = 0; row < opened_.x_size(); ++row) {
    open_group(row, threads[row / core_kinds_.size()], core_kinds_[row % core_kinds_.size()]);
  }
  const std::vector<pid_t> after = system_.threads();
  return !after.empty() && std::all_of(after.begin(), after.end(), [&](pid_t thread) {
    return std::find(threads.begin(), threads.end(), thread) != threads.end();
  });
}

void EventGroup::open_group(std::size_t row, pid_t thread, std::uint32_t core_kind) {
  for (std::size_t event = 0; event < events_.size(); ++event) {
    const int group = leader(row);
    const int result =
        system_.open(attributes_of(events_[event], core_kind, group < 0), thread, group);
    if (result == -ESRCH) {
      // The thread has ended, and so has nothing to count.
      return;
    }
    if (result < 0) {
      open_failures_[event] = explain_open_error(-result);
    } else {
      opened_(row, event).descriptor = result;
    }
  }
  const int result = leader(row) < 0 ? 0 : system_.enable_group(leader(row));
  if (result < 0) {
    open_failures_.assign(events_.size(), explain_open_error(-result));
  }
}

void EventGroup::close_all() {
  for (const OpenEvent& open_event : opened_) {
    if (open_event.descriptor >= 0) {
      system_.close(open_event.descriptor);
    }
  }
  opened_ = {};
}

int EventGroup::leader(std::size_t row) const {
  for (std::size_t event = 0; event < events_.size(); ++event) {
    if (opened_(row, event).descriptor >= 0) {
      return opened_(row, event).descriptor;
    }
  }
  return -1;
}

template <typename Visit>
void EventGroup::read_group(std::size_t row, Visit visit) {
  std::size_t members = 0;
  for (std::size_t event = 0; event < events_.size(); ++event) {
    members += opened_(row, event).descriptor >= 0 ? 1 : 0;
  }
  if (members == 0) {
    return;
  }
  const std::span words(words_.data(), header_words + members);
  const ssize_t bytes = read_when_whole(system_, leader(row), words);
  if (bytes != static_cast<ssize_t>(words.size_bytes())) {
    read_failure_ = explain_read_error(bytes);
    return;
  }
  std::size_t word = header_words;
  for (std::size_t event = 0; event < events_.size(); ++event) {
    if (OpenEvent& open_event = opened_(row, event); open_event.descriptor >= 0) {
      visit(open_event,
            Count{.value = words[word++], .enabled_ns = words[1], .running_ns = words[2]});
    }
  }
}

// The main thread, in the first row, does the reading. Its span is the innermost, so that it does
// not count the reads of the other rows.
void EventGroup::start() {
  for (std::size_t row = opened_.x_size(); row-- > 0;) {
    read_group(row, [](OpenEvent& open_event, const Count& now) { open_event.at_start = now; });
  }
}

void EventGroup::stop() {
  for (std::size_t row = 0; row < opened_.x_size(); ++row) {
    read_group(row, [](OpenEvent& open_event, const Count& now) {
      open_event.total.value += now.value - open_event.at_start.value;
      open_event.total.enabled_ns += now.enabled_ns - open_event.at_start.enabled_ns;
      open_event.total.running_ns += now.running_ns - open_event.at_start.running_ns;
    });
  }
}

// Each of a thread's groups is enabled all the time, and runs while the thread is on its kind of
// core. Their spans differ by the reads in between, so the time enabled is that of the busiest.
EventGroup::Count EventGroup::thread_total(std::size_t first_row, std::size_t event) const {
  Count sum;
  std::uint64_t longest_ns = 0;
  for (std::size_t row = first_row; row < first_row + core_kinds_.size(); ++row) {
    const Count& count = opened_(row, event).total;
    sum.value += count.value;
    sum.running_ns += count.running_ns;
    if (count.running_ns >= longest_ns) {
      longest_ns = count.running_ns;
      sum.enabled_ns = count.enabled_ns;
    }
  }
  return sum;
}

measure::Reading EventGroup::total(std::size_t event) const {
  measure::Reading reading;
  reading.reason = open_failures_[event].empty() ? read_failure_ : open_failures_[event];
  if (!reading.reason.empty()) {
    return reading;
  }
  double sum = 0;
  for (std::size_t row = 0; row < opened_.x_size(); row += core_kinds_.size()) {
    const Count count = thread_total(row, event);
    if (count.running_ns > 0) {
      sum += static_cast<double>(count.value) *
             (static_cast<double>(count.enabled_ns) / static_cast<double>(count.running_ns));
    } else if (count.enabled_ns > 0) {
      reading.reason =
          "the PMU had no room for the events while the loop ran; stop other profilers, or free "
          "a counter with `sysctl kernel.nmi_watchdog=0`";
      return reading;
    }
  }
  reading.value = sum;
  return reading;
}

std::vector<measure::Reading> EventGroup::take_totals() {
  std::vector<measure::Reading> readings;
  readings.reserve(events_.size());
  for (std::size_t event = 0; event < events_.size(); ++event) {
    readings.push_back(total(event));
  }
  for (OpenEvent& open_event : opened_) {
    open_event.total = {};
  }
  read_failure_.clear();
  return readings;
}

}  // namespace twintick::platform
