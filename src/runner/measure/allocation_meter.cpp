#include "runner/measure/allocation_meter.h"

#include <cstdlib>
#include <new>

#include "model/memory.h"

namespace twintick::measure {

AllocationMeter::Request::Request(std::size_t bytes) {
  if (depth++ == 0) {
    requests.fetch_add(1, std::memory_order_relaxed);
    requested_bytes.fetch_add(bytes, std::memory_order_relaxed);
  }
}

AllocationMeter::AllocationMeter(const char* why_blind) : why_blind_(why_blind) {
  // Through pointers, or the compiler would drop the calls, or move them out of the count.
  void* (*volatile const c_allocate)(std::size_t) = std::malloc;
  void* (*volatile const cpp_allocate)(std::size_t) = ::operator new;
  running = true;
  std::free(c_allocate(1));
  ::operator delete(cpp_allocate(1));
  running = false;
  if (requests.exchange(0) >= 2) {
    why_blind_ = nullptr;
  }
  requested_bytes = 0;
}

std::map<std::string, Reading> AllocationMeter::take_measurements() {
  std::map<std::string, Reading> readings;
  Reading& count = readings[model::allocations_counter];
  if (why_blind_ != nullptr) {
    count.reason = why_blind_;
  } else {
    count.value = static_cast<double>(requests.exchange(0));
    readings[model::allocated_bytes_counter].value =
        static_cast<double>(requested_bytes.exchange(0));
  }
  return readings;
}

}  // namespace twintick::measure
