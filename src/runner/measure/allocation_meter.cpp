#include "runner/measure/allocation_meter.h"

#include <cstdlib>
#include <new>

#include "model/memory.h"

namespace twintick::measure {

AllocationMeter::AllocationMeter(const char* why_blind) : why_blind_(why_blind) {
  if (AllocationCount::sees(std::malloc, std::free) &&
      AllocationCount::sees(::operator new, ::operator delete)) {
    why_blind_ = nullptr;
  }
}

std::map<std::string, Reading> AllocationMeter::take_measurements() {
  std::map<std::string, Reading> readings;
  Reading& count = readings[model::allocations_counter];
  if (why_blind_ != nullptr) {
    count.reason = why_blind_;
  } else {
    count.value = static_cast<double>(AllocationCount::requests.exchange(0));
    readings[model::allocated_bytes_counter].value =
        static_cast<double>(AllocationCount::bytes.exchange(0));
  }
  return readings;
}

}  // namespace twintick::measure
