#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/size/shipment.h"

namespace twintick::size {

struct Link {
  /// How the link before it, or the file, refers to it.
  GraphEdge::Kind kind;
  const GraphNode* node = nullptr;
};

/// From something that the file keeps by itself to a match.
using Chain = std::vector<Link>;

/// The answer to `--why` in one shipment.
struct Retention {
  std::size_t matches = 0;
  Bytes bytes = 0;
  /// To each match that is reached through no other; the surest first, and then the shortest.
  std::vector<Chain> chains;
  /// The matches to which no reference was found.
  std::vector<const GraphNode*> unreached;
};

/// Throws model::InputError for a bad pattern.
Retention retention_in(const Shipment& shipment, const std::string& pattern);

}  // namespace twintick::size
