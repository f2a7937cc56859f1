#pragma once

#include <functional>
#include <list>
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
  /// Sends a reply from inside a sliced call, and blocks for the next request. Empty if the driver
  /// has gone.
  using Exchange = std::function<std::optional<protocol::Request>(const protocol::Reply&)>;

  /// Examines the clock. Without `exchange` it can only be asked to `Measure`.
  Agent(Machine& machine, std::vector<api::Row> rows, Exchange exchange = {});

  [[nodiscard]] protocol::Hello hello() const;

  void accept(const protocol::Request& request);
  Step step();
  protocol::Reply take_reply();

 private:
  void begin(const protocol::Request& request, std::function<void()> await_turn);
  void await_turn();
  [[nodiscard]] std::vector<protocol::Listed> listing() const;
  void take_first_turn();
  [[nodiscard]] bool continues(const protocol::Request& request) const;
  [[nodiscard]] bool answered();

  Machine& machine_;
  std::vector<api::Row> rows_;
  std::optional<ClockTraits> clock_;
  Exchange exchange_;
  /// A request for something else, which came while a call was still open.
  std::optional<protocol::Request> postponed_;

  protocol::Operation operation_ = protocol::Operation::Measure;
  /// What `Prepare` goes on with, once the runner is warm.
  std::optional<protocol::Turn> first_turn_;
  std::optional<std::uint64_t> first_batch_;
  std::string benchmark_;
  std::unique_ptr<Runner> runner_;
  /// Runners that ended early, whose benchmarks may still have callbacks on the event loop.
  std::list<std::unique_ptr<Runner>> abandoned_;
  /// Why there is no runner.
  std::string refusal_;
  Ticks accepted_at_ = 0;
  std::vector<std::string> heap_padding_;
};

}  // namespace twintick::measure
