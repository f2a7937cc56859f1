#include <doctest/doctest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <chrono>
#include <ctime>
#include <future>
#include <thread>

#include "runner/platform/instruments/event_group.h"
#include "runner/platform/instruments/linux_software.h"

namespace twintick::platform {
namespace {

constexpr Event task_clock{.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_TASK_CLOCK};
constexpr Event page_faults{.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_PAGE_FAULTS};

void fault_in(std::size_t pages) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* block =
      mmap(nullptr, pages * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise(block, pages * page, MADV_NOHUGEPAGE);
  for (std::size_t index = 0; index < pages; ++index) {
    static_cast<volatile char*>(block)[index * page] = 1;
  }
  munmap(block, pages * page);
}

void use_cpu_for_10_ms() {
  for (timespec used{}; used.tv_nsec < 10'000'000;) {
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  }
}

bool perf_is_refused() {
  return !EventGroup(linux_perf_system(), {task_clock}).take_totals().front().value;
}

}  // namespace

TEST_CASE("real software events cover threads that start or end in the span, and only the span" *
          doctest::skip(perf_is_refused())) {
  std::promise<void> go;
  const auto waiting = [ready = go.get_future().share()](std::size_t pages) {
    ready.wait();
    fault_in(pages);
  };
  std::thread before_opening(waiting, 1000);
  EventGroup group(linux_perf_system(), {task_clock, page_faults});
  std::thread before_start(waiting, 2000);
  fault_in(4000);

  group.start();
  go.set_value();
  std::thread([] { std::thread(fault_in, 3000).join(); }).join();
  fault_in(1500);
  before_opening.join();
  before_start.join();
  group.stop();
  fault_in(4000);

  const auto totals = group.take_totals();
  CHECK(totals[0].value > 0);
  CHECK(totals[1].value >= 7500);
  // New stacks fault too, and AddressSanitizer adds a page of shadow for every eight.
  CHECK(totals[1].value < 11000);
}

TEST_CASE("real groups can be read while inheriting threads come and go" *
          doctest::skip(perf_is_refused())) {
  EventGroup group(linux_perf_system(), {task_clock, page_faults});
  for (int sample = 0; sample < 100; ++sample) {
    group.start();
    std::thread(fault_in, 10).join();
    group.stop();
    const measure::Reading faults = group.take_totals()[1];
    CAPTURE(faults.reason);
    REQUIRE(faults.value >= 10);
  }
}

TEST_CASE("the software instrument counts another thread's time, faults and switches") {
  LinuxSoftwareInstrument software(linux_perf_system());
  software.start();
  std::thread([] {
    use_cpu_for_10_ms();
    fault_in(500);
    for (int nap = 0; nap < 20; ++nap) {
      std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
  }).join();
  software.stop();
  auto readings = software.take_measurements();
  CHECK(readings["CPU time"].value >= 9e6);
  CHECK(readings["Page faults"].value >= 500);
  CHECK(readings["Context switches"].value >= 10);
  CHECK(software.take_measurements()["Page faults"].value == 0);
}

}  // namespace twintick::platform
