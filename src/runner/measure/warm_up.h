#pragma once

#include <optional>
#include <vector>

#include "runner/measure/trial.h"

namespace twintick::measure {

/// Decides when repeated short calls have settled, or have had their chance.
class WarmUp {
 public:
  struct Conditions {
    /// The engine swaps in faster code as it runs.
    bool jit = false;
    /// Work on other threads can only be the engine's.
    bool single_threaded = true;
    /// The best time per iteration that an earlier round reached.
    std::optional<double> expected_ns;
    /// How long that round took to get there; 0 if that is not known.
    double warm_after_ns = 0;
  };

  explicit WarmUp(Conditions conditions) : conditions_(conditions) {}

  /// A batch was too short, so what came before it says nothing about the present speed.
  void restart() { batches_.clear(); }
  /// A batch of full length. Returns whether warm-up is over.
  bool observe(const Trial& trial);

  [[nodiscard]] bool settled() const { return settled_; }
  /// The fastest of the latest batches. Needs one.
  [[nodiscard]] const Trial& best() const;
  /// How long the calls had run when one first came near `best`.
  [[nodiscard]] double warm_after_ns() const;

 private:
  [[nodiscard]] std::size_t window() const;
  [[nodiscard]] const Trial& best_of(std::size_t begin, std::size_t end) const;
  [[nodiscard]] bool moving() const;
  [[nodiscard]] bool engine_busy() const;
  [[nodiscard]] bool too_early() const;
  [[nodiscard]] bool out_of_time() const;

  Conditions conditions_;
  std::vector<Trial> batches_;
  /// Leaves out the first batch, which may hold one-time work of any length.
  std::optional<double> spent_ns_;
  bool settled_ = true;
};

}  // namespace twintick::measure
