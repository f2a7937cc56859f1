#pragma once

#include <functional>

#include "model/plan.h"
#include "model/protocol/messages.h"
#include "model/results.h"

namespace twintick::session {

using Matcher = std::function<bool(const std::string& name)>;

/// Tells whether a name has a match. Throws model::InputError, which calls the pattern `what`.
Matcher make_matcher(const std::string& what, const std::string& pattern);

using Selector = std::function<bool(const protocol::Listed&)>;

/// Tells which benchmarks a plan includes. Throws model::InputError for a bad filter.
Selector make_selector(const model::Plan& plan);

/// The same, for the plan's shards alone. `all` is what the suites have listed.
Selector shard_selector(const model::Plan& plan, const std::vector<protocol::Listed>& all);

/// Drops from saved results what the plan's filter, if it has one, leaves out.
void apply_filter(const model::Plan& plan, model::Results& results);

}  // namespace twintick::session
