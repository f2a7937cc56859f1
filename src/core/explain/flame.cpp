#include "core/explain/flame.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

namespace twintick::explain {
namespace {

using CallPath = std::vector<std::pair<std::string_view, model::Origin>>;

constexpr double least_box_share = 0.002;
constexpr std::size_t most_depth = 48;

/// In their order, paths with the same start are neighbours.
Flame stacked(const std::map<CallPath, double>& times) {
  Flame flame;
  std::vector<std::size_t> open;
  const CallPath none;
  const CallPath* previous = &none;
  for (const auto& [path, ns] : times) {
    const auto shared = std::ranges::mismatch(path, *previous).in1 - path.begin();
    open.resize(std::min(open.size(), static_cast<std::size_t>(shared)));
    while (open.size() < std::min(path.size(), most_depth)) {
      const auto& [name, origin] = path[open.size()];
      flame.boxes.push_back({std::string(name), origin, open.size(), flame.ns});
      open.push_back(flame.boxes.size() - 1);
    }
    for (const std::size_t box : open) {
      flame.boxes[box].ns += ns;
    }
    flame.boxes[open.back()].own_ns += open.size() == path.size() ? ns : 0;
    flame.ns += ns;
    previous = &path;
  }
  std::erase_if(flame.boxes, [&](const Box& box) { return box.ns <= least_box_share * flame.ns; });
  return flame;
}

CallPath named(const Explanation& explanation, const Path& rows) {
  CallPath path;
  for (const std::size_t row : rows) {
    path.emplace_back(explanation.rows[row].name, explanation.rows[row].origin);
  }
  return path;
}

}  // namespace

Flame flame_of(const Explanation& explanation, const ProfiledColumn& column) {
  std::map<CallPath, double> times;
  for (std::size_t stack = 0; stack < column.paths.size(); ++stack) {
    times[named(explanation, column.paths[stack])] += column.ns_of(stack);
  }
  return stacked(times);
}

// The callers of a function need not be the same in both columns, so each row's part of the gap is
// shared out among the slow column's paths to it.
Flame flame_of(const Explanation& explanation, const Gap& gap) {
  const ProfiledColumn& slow = explanation.columns[gap.slow.column];
  std::map<CallPath, double> times;
  for (std::size_t stack = 0; stack < gap.slow.paths.size(); ++stack) {
    const Path& path = gap.slow.paths[stack];
    if (const double ns = gap.ns_in(path.back()); ns > 0) {
      times[named(explanation, path)] += ns * slow.ns_of(stack) / gap.slow.ns[path.back()];
    }
  }
  return stacked(times);
}

}  // namespace twintick::explain
