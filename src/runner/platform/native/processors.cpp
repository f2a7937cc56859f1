#include <algorithm>
#include <thread>

#include "benchmark/program.h"

const benchmark::CPUInfo& benchmark::CPUInfo::Get() {
  static const CPUInfo info{std::max(1, static_cast<int>(std::thread::hardware_concurrency()))};
  return info;
}
