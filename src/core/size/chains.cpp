#include "core/size/chains.h"

#include <algorithm>
#include <deque>

#include "core/session/selection.h"
#include "core/size/names.h"

namespace twintick::size {
namespace {

using EdgeKind = GraphEdge::Kind;

/// The edge by which each node is first reached, or null. A vague edge is followed only when the
/// surer ones lead no further, so a chain is the shortest among the surest.
std::vector<const GraphEdge*> first_edges(const ShippedFile& file) {
  const std::size_t root = file.nodes.size();
  std::vector<std::vector<const GraphEdge*>> leaving(root + 1);
  for (const GraphEdge& edge : file.edges) {
    leaving.at(edge.from.value_or(root)).push_back(&edge);
  }
  std::vector<const GraphEdge*> reached(root);
  std::deque<const GraphEdge*> sure;
  std::deque<const GraphEdge*> guessed;
  std::deque<const GraphEdge*> last_resort;
  const auto leave = [&](std::size_t node) {
    for (const GraphEdge* edge : leaving[node]) {
      (edge->kind == EdgeKind::Table      ? last_resort
       : edge->kind == EdgeKind::Constant ? guessed
                                          : sure)
          .push_back(edge);
    }
  };
  leave(root);
  for (;;) {
    auto& queue = !sure.empty() ? sure : !guessed.empty() ? guessed : last_resort;
    if (queue.empty()) {
      return reached;
    }
    const GraphEdge* edge = queue.front();
    queue.pop_front();
    if (reached.at(edge->to) == nullptr) {
      reached[edge->to] = edge;
      leave(edge->to);
    }
  }
}

void add_file(Retention& retention, const ShippedFile& file, const session::Matcher& matches) {
  std::vector<bool> matching;
  matching.reserve(file.nodes.size());
  for (const GraphNode& node : file.nodes) {
    // A row's name can be pasted, though the symbol spells it otherwise.
    matching.push_back(matches(folded_name(node.name)));
  }
  if (std::ranges::count(matching, true) == 0) {
    for (std::size_t at = 0; at < matching.size(); ++at) {
      matching[at] = matches(file.nodes[at].name);
    }
  }
  const std::vector<const GraphEdge*> reached = first_edges(file);
  for (std::size_t at = 0; at < matching.size(); ++at) {
    if (!matching[at]) {
      continue;
    }
    ++retention.matches;
    retention.bytes += file.nodes[at].bytes;
    Chain chain;
    const GraphEdge* edge = reached[at];
    for (; edge != nullptr && (chain.empty() || !matching[edge->to]);
         edge = edge->from ? reached[*edge->from] : nullptr) {
      chain.push_back({edge->kind, &file.nodes[edge->to]});
    }
    if (chain.empty()) {
      retention.unreached.push_back(&file.nodes[at]);
    } else if (edge == nullptr) {
      retention.chains.emplace_back(chain.rbegin(), chain.rend());
    }
  }
}

}  // namespace

Retention retention_in(const Shipment& shipment, const std::string& pattern) {
  const session::Matcher matches = session::make_matcher("--why", pattern);
  Retention retention;
  for (const ShippedFile& file : shipment.files) {
    add_file(retention, file, matches);
  }
  std::ranges::stable_sort(retention.chains, {}, [](const Chain& chain) {
    const EdgeKind vaguest = std::ranges::max(chain, {}, &Link::kind).kind;
    return std::pair(std::max(vaguest, EdgeKind::Address), chain.size());
  });
  return retention;
}

}  // namespace twintick::size
