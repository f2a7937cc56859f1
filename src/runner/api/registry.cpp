#include "runner/api/registry.h"

#include <list>
#include <set>
#include <utility>

#include "model/number_text.h"
#include "runner/measure/threads.h"

namespace twintick {
namespace {

struct Registry {
  /// A list, because `add` hands out references.
  std::list<Benchmark> benchmarks;
  std::list<std::function<void()>> hooks;
  measure::Mutex notes_mutex;
  std::set<std::string> noted;
  std::vector<std::string> new_notes;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

}  // namespace

Benchmark& add(std::string name, std::function<void(State&)> function, bool optimised) {
  // Filled in place: moving a definition would cost every wasm module half a kilobyte.
  Benchmark& benchmark = registry().benchmarks.emplace_back();
  Definition& definition = definition_to_change(benchmark);
  definition.name = std::move(name);
  definition.function = std::move(function);
  definition.optimised = optimised;
  return benchmark;
}

void note(const std::string& text) {
  const measure::Lock lock(registry().notes_mutex);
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
        name += model::number_text(value);
      }
      result.push_back({name, &definition, params});
    }
  }
  return result;
}

std::vector<std::string> api::take_notes() {
  const measure::Lock lock(registry().notes_mutex);
  return std::exchange(registry().new_notes, {});
}

}  // namespace twintick
