#pragma once

#include <string>
#include <vector>

#include "core/report/report.h"

// The parts of one run that `--shard` has made.

namespace twintick::report {

/// Puts one run in the place of all the shards among these. Throws model::InputError if they are
/// not parts of one.
std::vector<NamedResults> with_shards_joined(std::vector<NamedResults> runs);

/// Leaves of a whole run the benchmarks that `shard` answers for. The first shard also answers for
/// those that none of them has.
void cut_to_shard(model::Results& whole, const model::Results& shard);

/// A sentence that names them.
std::string missing_shards(const model::Shards& shards);

}  // namespace twintick::report
