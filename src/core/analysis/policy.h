#pragma once

#include <map>
#include <string_view>

#include "core/analysis/analysis.h"

namespace twintick::analysis {

/// A comparison as it applies to one benchmark at a time.
class Terms {
 public:
  /// The comparison must outlive this.
  explicit Terms(const model::Comparison& comparison);

  /// With that benchmark's margin. Valid until the next call.
  const model::Comparison& of(std::string_view benchmark);
  [[nodiscard]] double usual_margin() const { return usual_margin_; }
  [[nodiscard]] bool accepts(std::string_view benchmark) const;

 private:
  double usual_margin_;
  model::Comparison current_;
  std::map<std::string_view, const model::Allowance*> allowances_;
};

/// What a row shows besides its time, in the order of the enumeration.
std::vector<model::Concern> concerns_of(const Change& change, const Analysis& analysis);

/// The two sides did different work, so their ratio is not that of two ways to do one thing.
bool work_changed(const Change& change);

/// Whether any row, or the comparison as a whole, gives this concern.
bool raises(const Analysis& analysis, model::Concern concern);

bool fails_on(const model::Policy& policy, model::Concern concern);
bool fails_gate(const Analysis& analysis, const model::Policy& policy);

}  // namespace twintick::analysis
