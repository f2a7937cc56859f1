#include <map>

#include "core/analysis/order.h"
#include "core/report/sections.h"
#include "core/report/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

std::string machine_text(const model::Environment& environment) {
  return joined({environment.cpu, environment.cores ? counted(*environment.cores, "core") : "",
                 environment.os},
                ", ");
}

/// What is too long for a column gets a line for each different value.
template <typename Get>
void add_shared(Section& section, const std::vector<model::Target>& targets, const char* title,
                Get get) {
  std::map<std::string, std::vector<std::string>> names;
  for (const model::Target& target : targets) {
    names[get(target.environment)].push_back(target.name);
  }
  for (const model::Target& target : targets) {
    const std::string value = get(target.environment);
    const std::vector<std::string>& sharing = names[value];
    if (!value.empty() && sharing.front() == target.name) {
      const std::string whose = names.size() == 1 ? "" : " (" + joined(sharing, ", ") + ")";
      section.items.push_back({text::format("{}{}: {}", title, whose, value)});
    }
  }
}

}  // namespace

Section targets_section(const model::Results& results) {
  Table table{{{"target"},
               {"engine"},
               {"compiler"},
               {"standard library"},
               {"clock"},
               {"clock step", Align::Right}},
              {}};
  for (const model::Target& target : results.targets) {
    const model::Environment& e = target.environment;
    table.rows.push_back({target.name, joined({e.engine, e.engine_version}, " "), e.compiler,
                          e.standard_library, e.clock, time_text(e.clock_step_ns)});
  }
  Section section{.title = "Targets", .tables = {std::move(table)}, .folded = true};
  using model::Environment;
  add_shared(section, results.targets, "Engine flags",
             [](const Environment& e) { return e.engine_flags; });
  add_shared(section, results.targets, "Compiler flags",
             [](const Environment& e) { return e.flags; });
  add_shared(section, results.targets, "Machine", machine_text);
  return section;
}

Section modules_section(const model::Results& results) {
  Table table{{{"module"}, {"size", Align::Right}, {"start-up"}}, {}};
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> rows;
  for (const model::Target& target : results.targets) {
    for (const model::Module& built : target.modules) {
      const std::string name = joined({built.suite, built.variant}, ".");
      const auto [entry, added] = rows.try_emplace({name, built.bytes}, table.rows.size());
      if (added) {
        table.rows.push_back({name, prefixed(static_cast<double>(built.bytes), "B"), ""});
      }
      if (!built.startup_ns.empty()) {
        std::string& times = table.rows[entry->second].back();
        times += text::format("{}{} {}", times.empty() ? "" : ", ", target.name,
                              time_text(analysis::median(built.startup_ns)));
      }
    }
  }
  return {.title = "WebAssembly modules", .tables = {std::move(table)}, .folded = true};
}

}  // namespace twintick::report
