#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "model/protocol/messages.h"
#include "runner/api/registry.h"
#include "runner/measure/runner.h"

namespace twintick::measure {

/// The measuring process's side of the protocol. After `accept`, pump `step` until it is done,
/// then take the reply.
class Agent {
 public:
  /// Examines the clock.
  Agent(Machine& machine, std::vector<api::Row> rows);

  [[nodiscard]] protocol::Hello hello() const;

  void accept(const protocol::Request& request);
  Step step();
  protocol::Reply take_reply();

 private:
  void begin(const protocol::Request& request, Mode mode);
  [[nodiscard]] bool answered();

  Machine& machine_;
  std::vector<api::Row> rows_;
  std::optional<ClockTraits> clock_;

  protocol::Operation operation_ = protocol::Operation::Measure;
  std::string benchmark_;
  std::unique_ptr<Runner> runner_;
  /// Runners that ended early, whose benchmarks may still have callbacks on the event loop.
  std::vector<std::unique_ptr<Runner>> abandoned_;
  /// Why there is no runner.
  std::string refusal_;
  std::uint32_t samples_before_ = 0;
  Ticks accepted_at_ = 0;
};

}  // namespace twintick::measure
