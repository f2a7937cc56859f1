#pragma once

namespace twintick::workloads::yield::scheduler {

class ExecutionContext;

/// What an `ExecutionContext` runs, in this order. Only `run` may switch. The steps are apart so
/// that Asyncify has no caller of `run` to rewrite.
class Routine {
 public:
  virtual void begin() = 0;
  virtual void run() = 0;
  /// Returns the context to end in.
  virtual ExecutionContext& end() = 0;

 protected:
  ~Routine() = default;
};

}  // namespace twintick::workloads::yield::scheduler
