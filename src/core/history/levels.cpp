#include "core/history/levels.h"

#include <algorithm>
#include <set>

// Nearly all differences are to one of a few references, so nodes are eliminated one by one, those
// with the fewest neighbours first. Thousands of commits then cost little more than reading them.

namespace twintick::history {
namespace {

using Weights = std::map<std::size_t, double>;

struct Node {
  Weights neighbours;
  /// The right-hand side of its normal equation.
  double pull = 0;
};

using Network = std::map<std::size_t, Node>;

/// Its level is `offset` above the mean of its neighbours' by `shares`, give or take `variance`.
struct Eliminated {
  std::size_t node = 0;
  Weights shares;
  double offset = 0;
  double variance = 0;
};

std::set<std::size_t> reached_from(std::size_t origin, const std::vector<Difference>& differences) {
  std::map<std::size_t, std::vector<std::size_t>> neighbours;
  for (const auto& [from, to, measured] : differences) {
    if (measured) {
      neighbours[from].push_back(to);
      neighbours[to].push_back(from);
    }
  }
  std::set<std::size_t> reached;
  for (std::vector<std::size_t> open{origin}; !open.empty();) {
    const std::size_t node = open.back();
    open.pop_back();
    if (reached.insert(node).second) {
      open.insert(open.end(), neighbours[node].begin(), neighbours[node].end());
    }
  }
  return reached;
}

Network network_of(std::size_t origin, const std::vector<Difference>& differences) {
  const std::set<std::size_t> reached = reached_from(origin, differences);
  Network network;
  for (const auto& [from, to, measured] : differences) {
    if (from != to && reached.contains(from) && reached.contains(to)) {
      const double weight = measured ? 1 / measured->variance : 0;
      const double pull = measured ? weight * measured->value : 0;
      network[from].neighbours[to] += weight;
      network[to].neighbours[from] += weight;
      network[from].pull -= pull;
      network[to].pull += pull;
    }
  }
  return network;
}

Eliminated eliminate(Network& network, std::size_t node) {
  const Node own = std::move(network.extract(node).mapped());
  double total = 0;
  for (const auto& [neighbour, weight] : own.neighbours) {
    total += weight;
  }
  Eliminated result{node, {}, own.pull / total, 1 / total};
  for (const auto& [one, weight] : own.neighbours) {
    const double share = result.shares[one] = weight / total;
    Node& neighbour = network[one];
    neighbour.neighbours.erase(node);
    neighbour.pull += share * own.pull;
    for (const auto& [other, other_weight] : own.neighbours) {
      if (other != one) {
        neighbour.neighbours[other] += share * other_weight;
      }
    }
  }
  return result;
}

std::vector<Eliminated> eliminate_all_but(std::size_t origin, Network network) {
  std::set<std::pair<std::size_t, std::size_t>> by_neighbours;
  for (const auto& [node, own] : network) {
    by_neighbours.emplace(own.neighbours.size(), node);
  }
  std::vector<Eliminated> order;
  while (!by_neighbours.empty()) {
    const auto [count, node] = by_neighbours.extract(by_neighbours.begin()).value();
    const auto found = network.find(node);
    if (node == origin || found == network.end() || found->second.neighbours.size() != count) {
      continue;
    }
    for (const auto& [neighbour, share] : order.emplace_back(eliminate(network, node)).shares) {
      by_neighbours.emplace(network[neighbour].neighbours.size(), neighbour);
    }
  }
  return order;
}

}  // namespace

Levels::Levels(std::size_t origin, const std::vector<Difference>& differences)
    : values_{{origin, 0}}, covariances_{{{origin, origin}, 0}} {
  std::vector<Eliminated> order = eliminate_all_but(origin, network_of(origin, differences));
  std::ranges::reverse(order);
  for (auto& [node, shares, value, variance] : order) {
    for (const auto& [one, share] : shares) {
      double shared = 0;
      for (const auto& [other, other_share] : shares) {
        shared += other_share * covariance(one, other);
      }
      covariances_[std::minmax(node, one)] = shared;
      value += share * values_[one];
      variance += share * shared;
    }
    values_[node] = value;
    covariances_[{node, node}] = variance;
  }
}

double Levels::covariance(std::size_t one, std::size_t other) const {
  return covariances_.at(std::minmax(one, other));
}

std::optional<Estimate> Levels::of(std::size_t node) const {
  const auto found = values_.find(node);
  if (found == values_.end()) {
    return std::nullopt;
  }
  return Estimate{found->second, covariance(node, node)};
}

std::optional<Estimate> Levels::between(std::size_t from, std::size_t to) const {
  const auto start = of(from);
  const auto end = of(to);
  if (!start || !end) {
    return std::nullopt;
  }
  return Estimate{end->value - start->value,
                  std::max(start->variance + end->variance - 2 * covariance(from, to), 0.0)};
}

}  // namespace twintick::history
