#pragma once

#include <string>
#include <vector>

namespace benchmark {

/// What is not known is zero or empty. Under wasm that is all but `num_cpus`.
struct CPUInfo {
  struct CacheInfo {
    /// "Data", "Instruction" or "Unified".
    std::string type;
    int level;
    /// In bytes.
    int size;
    /// The processors that use it.
    int num_sharing;
  };
  enum Scaling { UNKNOWN, ENABLED, DISABLED };

  static const CPUInfo& Get();

  int num_cpus;
  Scaling scaling;
  double cycles_per_second;
  std::vector<CacheInfo> caches;
  std::vector<double> load_avg;
};

struct SystemInfo {
  enum class ASLR { UNKNOWN, ENABLED, DISABLED };

  static const SystemInfo& Get();

  /// The host's name; empty under wasm.
  std::string name;
  ASLR ASLRStatus;
};

}  // namespace benchmark
