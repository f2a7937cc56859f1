#include "core/analysis/sweeps.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace twintick::analysis {
namespace {

/// Keeps the work linear in the length of a name.
constexpr std::size_t max_parameters = 8;

/// A number in a name, with what stands before and after it.
struct Parameter {
  std::pair<std::string_view, std::string_view> around;
  std::int64_t value;
};

std::vector<Parameter> parameters_of(std::string_view name) {
  std::vector<Parameter> parameters;
  for (std::size_t mark = name.find_first_of("/:");
       mark != std::string_view::npos && parameters.size() < max_parameters;
       mark = name.find_first_of("/:", mark + 1)) {
    std::int64_t value = 0;
    const auto [end, error] =
        std::from_chars(name.data() + mark + 1, name.data() + name.size(), value);
    const std::string_view rest = name.substr(static_cast<std::size_t>(end - name.data()));
    if (error == std::errc() && (rest.empty() || rest.front() == '/')) {
      parameters.push_back({{name.substr(0, mark + 1), rest}, value});
    }
  }
  return parameters;
}

}  // namespace

std::string family_of(std::string_view name) {
  std::string family;
  std::size_t copied = 0;
  for (const auto& [around, value] : parameters_of(name)) {
    family += around.first.substr(copied);
    family += '*';
    copied = name.size() - around.second.size();
  }
  return family += name.substr(copied);
}

std::vector<Sweep> find_sweeps(const std::vector<model::Benchmark>& benchmarks) {
  std::vector<Sweep> sweeps;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> positions;
  for (std::size_t row = 0; row < benchmarks.size(); ++row) {
    for (const auto& [around, value] : parameters_of(benchmarks[row].name)) {
      const auto [entry, added] = positions.try_emplace(around, sweeps.size());
      if (added) {
        sweeps.push_back({std::string(around.first) + '*' + std::string(around.second), {}});
      }
      sweeps[entry->second].points.push_back({static_cast<double>(value), row});
    }
  }
  std::erase_if(sweeps, [](const Sweep& sweep) { return sweep.points.size() < 2; });
  for (Sweep& sweep : sweeps) {
    std::ranges::sort(sweep.points, {}, [](const Sweep::Point& point) {
      return std::pair(point.parameter, point.benchmark);
    });
  }
  return sweeps;
}

}  // namespace twintick::analysis
