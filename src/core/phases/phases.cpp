#include "core/phases/phases.h"

namespace twintick::phases {

std::vector<session::Phase> phases_for(const session::Setup& setup) {
  std::vector<session::Phase> phases{{"listing", list}};
  const auto add_if = [&](bool wanted, session::Phase phase) {
    if (wanted && !setup.plan.list) {
      phases.push_back(phase);
    }
  };
  add_if(true, {"measuring", time});
  add_if(!setup.sides.empty(), {"confirming", confirm});
  add_if(setup.sides.empty() && !setup.plan.procedure.profile, {"comparing tiers", compare_tiers});
  add_if(setup.plan.procedure.allocations, {"counting", count});
  add_if(setup.plan.procedure.profile, {"profiling", profile});
  return phases;
}

}  // namespace twintick::phases
