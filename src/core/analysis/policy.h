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
  /// Null if it is judged as the others are.
  [[nodiscard]] const model::Allowance* allowance_for(std::string_view benchmark) const;

 private:
  double usual_margin_;
  model::Comparison current_;
  std::map<std::string_view, const model::Allowance*> allowances_;
};

/// Gives each change, which has its verdict, its concerns and lapses, and says if it is let
/// through.
void apply_policy(Analysis& analysis, const model::Policy& policy, const Terms& terms);

bool has_concern(const Change& change, model::Concern concern);

/// The two sides did different work, so their ratio is not that of two ways to do one thing.
bool work_changed(const Change& change);

/// Whether any row, or the comparison as a whole, gives this concern.
bool raises(const Analysis& analysis, model::Concern concern);

bool fails_on(const model::Policy& policy, model::Concern concern);
/// The concerns that fail this comparison: raised, not allowed, and not excused.
std::vector<model::Concern> failing_concerns(const Analysis& analysis, const model::Policy& policy);
bool fails_gate(const Analysis& analysis, const model::Policy& policy);

}  // namespace twintick::analysis
