#include "runner/api/registry.h"

#include <deque>
#include <mutex>
#include <set>
#include <utility>

namespace twintick {
namespace {

struct Registry {
  /// A deque, because `add` hands out references.
  std::deque<Benchmark> benchmarks;
  std::vector<std::function<void()>> hooks;
  std::mutex notes_mutex;
  std::set<std::string> noted;
  std::vector<std::string> new_notes;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

}  // namespace

Benchmark& add(std::string name, std::function<void(State&)> function, bool optimised) {
  Definition definition;
  definition.name = std::move(name);
  definition.function = std::move(function);
  definition.optimised = optimised;
  return registry().benchmarks.emplace_back(std::move(definition));
}

void note(const std::string& text) {
  const std::lock_guard lock(registry().notes_mutex);
  if (registry().noted.insert(text).second) {
    registry().new_notes.push_back(text);
  }
}

void detail::before_listing(std::function<void()> hook) {
  registry().hooks.push_back(std::move(hook));
}

std::vector<api::Row> api::rows() {
  for (const auto& hook : std::exchange(registry().hooks, {})) {
    hook();
  }
  std::vector<Row> result;
  for (const Benchmark& benchmark : registry().benchmarks) {
    const Definition& definition = benchmark.definition();
    if (definition.params.empty()) {
      result.push_back({definition.name, &definition, {}});
    }
    for (const auto& params : definition.params) {
      std::string name = definition.name;
      for (const std::int64_t value : params) {
        name += '/';
        name += std::to_string(value);
      }
      result.push_back({name, &definition, params});
    }
  }
  return result;
}

std::vector<std::string> api::take_notes() {
  const std::lock_guard lock(registry().notes_mutex);
  return std::exchange(registry().new_notes, {});
}

}  // namespace twintick
