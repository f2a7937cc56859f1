#include "runner/platform/processors.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <thread>

#include "benchmark/detail/machine.h"
#include "model/concat.h"
#include "runner/platform/native/read_file.h"

// Where Linux's files are missing, they read as empty, and what they tell stays unknown.

namespace twintick::platform {
namespace {

using benchmark::CPUInfo;

std::string first_processor(std::string_view file) {
  const std::string text = read_file(model::concat("/sys/devices/system/cpu/cpu0/", file));
  return text.substr(0, text.find('\n'));
}

/// Or else 0.
int leading_number(const std::string& text) {
  return static_cast<int>(std::strtol(text.c_str(), nullptr, 10));
}

/// Of a mask such as "00000000,0000000f".
int processors_in(const std::string& mask) {
  int count = 0;
  for (const char digit : mask) {
    const std::size_t value = std::string_view("0123456789abcdef").find(digit);
    count += value < 16 ? std::popcount(value) : 0;
  }
  return count;
}

std::vector<CPUInfo::CacheInfo> caches() {
  std::vector<CPUInfo::CacheInfo> found;
  for (;;) {
    const auto read = [&](const char* file) {
      return first_processor(model::concat("cache/index", found.size(), '/', file));
    };
    const int kibibytes = leading_number(read("size"));
    if (kibibytes == 0) {
      return found;
    }
    found.push_back({read("type"), leading_number(read("level")), kibibytes * 1024,
                     processors_in(read("shared_cpu_map"))});
  }
}

double cycles_per_second() {
  if (const int kilohertz = leading_number(first_processor("cpufreq/cpuinfo_max_freq"))) {
    return 1e3 * static_cast<double>(kilohertz);
  }
  const std::string text = read_file("/proc/cpuinfo");
  const std::size_t colon = text.find(':', text.find("cpu MHz"));
  return colon == std::string::npos ? 0 : 1e6 * std::strtod(text.c_str() + colon + 1, nullptr);
}

CPUInfo::Scaling scaling() {
  const std::string governor = first_processor("cpufreq/scaling_governor");
  if (governor.empty()) {
    return CPUInfo::UNKNOWN;
  }
  return governor == "performance" ? CPUInfo::DISABLED : CPUInfo::ENABLED;
}

std::vector<double> load_averages() {
  std::array<double, 3> loads{};
  return {loads.begin(), loads.begin() + std::max(getloadavg(loads.data(), loads.size()), 0)};
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace

int processor_count() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace twintick::platform

const benchmark::CPUInfo& benchmark::CPUInfo::Get() {
  namespace platform = twintick::platform;
  static const CPUInfo info{platform::processor_count(), platform::scaling(),
                            platform::cycles_per_second(), platform::caches(),
                            platform::load_averages()};
  return info;
}

const benchmark::SystemInfo& benchmark::SystemInfo::Get() {
  static const SystemInfo info{twintick::platform::host_name(), ASLR::UNKNOWN};
  return info;
}
