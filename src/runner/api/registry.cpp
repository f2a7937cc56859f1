#include "runner/api/registry.h"

#include <algorithm>
#include <list>
#include <set>
#include <utility>

#include "model/json/scalars.h"
#include "runner/measure/threads.h"

namespace twintick {
namespace {

struct Registry {
  /// A list, because `add` hands out references.
  std::list<Benchmark> benchmarks;
  void (*hook)() = nullptr;
  api::Pass pass;
  measure::Mutex notes_mutex;
  std::set<std::string> noted;
  std::vector<std::string> new_notes;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

}  // namespace

Benchmark& Benchmark::params(const std::vector<std::int64_t>& values) {
  for (const std::int64_t value : values) {
    param_set({value});
  }
  return *this;
}

Benchmark& Benchmark::param_set(const std::vector<std::int64_t>& values) {
  definition_.params.push_back(values);
  return *this;
}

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

void api::before_listing(void (*hook)()) {
  registry().hook = hook;
}

std::vector<api::Row> api::rows() {
  if (const auto hook = std::exchange(registry().hook, nullptr)) {
    hook();
  }
  // Filled in place, as a definition is.
  std::size_t count = 0;
  for (const Benchmark& benchmark : registry().benchmarks) {
    count += std::max<std::size_t>(benchmark.definition().params.size(), 1);
  }
  std::vector<Row> result(count);
  auto row = result.begin();
  for (const Benchmark& benchmark : registry().benchmarks) {
    const Definition& definition = benchmark.definition();
    for (std::size_t set = 0; set == 0 || set < definition.params.size(); ++set, ++row) {
      row->name = definition.name;
      row->definition = &definition;
      if (!definition.params.empty()) {
        row->params = std::vector(definition.params[set]);
      }
      for (const std::int64_t value : row->params) {
        row->name += "/";
        row->name += model::number_text(value);
      }
    }
  }
  return result;
}

api::Pass& api::pass() {
  return registry().pass;
}

void api::end_pass() {
  registry().benchmarks.clear();
  ++pass().index;
}

std::vector<std::string> api::take_notes() {
  const measure::Lock lock(registry().notes_mutex);
  return std::exchange(registry().new_notes, {});
}

}  // namespace twintick
