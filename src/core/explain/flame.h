#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/explain/explanation.h"

namespace twintick::explain {

/// A function at one place in the tree of calls. Times are nanoseconds per iteration.
struct Box {
  std::string name;
  model::Origin origin = model::Origin::Own;
  std::size_t depth = 0;
  double start_ns = 0;
  /// With all that it calls.
  double ns = 0;
  /// Without that. A function's boxes add up to its row in this.
  double own_ns = 0;
};

struct Flame {
  double ns = 0;
  /// Without those that are too narrow to see.
  std::vector<Box> boxes;
};

/// Its boxes are the rows of the table.
Flame flame_of(const Explanation& explanation, const ProfiledColumn& column);
/// The time that the slow column takes and the fast one does not, by the rows that lead to it.
Flame flame_of(const Explanation& explanation, const Gap& gap);

}  // namespace twintick::explain
