#include <algorithm>
#include <map>
#include <set>

#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

std::string engine_text(const model::Environment& environment) {
  return joined({environment.engine, environment.engine_version}, " ");
}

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
    names[get(target)].push_back(target.name);
  }
  for (const model::Target& target : targets) {
    const std::string value = get(target);
    const std::vector<std::string>& sharing = names[value];
    if (!value.empty() && sharing.front() == target.name) {
      const std::string whose = names.size() == 1 ? "" : " (" + joined(sharing, ", ") + ")";
      section.items.push_back({text::format("{}{}: {}", title, whose, value)});
    }
  }
}

void add_flags(Section& section, const std::vector<model::Target>& targets, bool of_the_link) {
  using model::Target;
  add_shared(section, targets, "Engine flags",
             [](const Target& target) { return target.environment.engine_flags; });
  add_shared(section, targets, "Compiler flags",
             [](const Target& target) { return target.environment.flags; });
  if (of_the_link) {
    add_shared(section, targets, "Link flags", link_flags_text);
  }
}

}  // namespace

std::string link_flags_text(const model::Target& target) {
  std::map<std::string, std::set<std::string>> modules_by_flags;
  for (const model::Module& module : target.modules) {
    modules_by_flags[module.link_flags].insert(module_name(module));
  }
  const auto flags_text = [&](const auto& group) {
    const auto& [flags, names] = group;
    return modules_by_flags.size() == 1 || flags.empty()
               ? flags
               : text::format("{} ({})", flags, listed(names));
  };
  return listed(modules_by_flags, flags_text, "; ");
}

bool has_builds(const model::Results& results) {
  return std::ranges::any_of(results.targets, [](const auto& each) { return !each.build.empty(); });
}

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
    table.rows.push_back({target.name, engine_text(e), e.compiler, e.standard_library, e.clock,
                          time_text(e.clock_step_ns)});
  }
  Section section{.title = "Targets", .tables = {std::move(table)}, .weight = Weight::Background};
  add_flags(section, results.targets, true);
  add_shared(section, results.targets, "Machine",
             [](const model::Target& target) { return machine_text(target.environment); });
  return section;
}

Section targets_in_brief(const model::Results& results) {
  std::vector<std::string> engines;
  for (const model::Target& target : results.targets) {
    const std::string engine = engine_text(target.environment);
    if (!target.environment.engine_version.empty() && std::ranges::count(engines, engine) == 0) {
      engines.push_back(engine);
    }
  }
  Section section;
  if (!engines.empty()) {
    section.items.push_back({"Engines: " + joined(engines, ", ")});
  }
  add_shared(section, results.targets, "Compiler", [](const model::Target& target) {
    return joined({target.environment.compiler, target.environment.standard_library}, " with ");
  });
  add_flags(section, results.targets, has_builds(results));
  return section;
}

}  // namespace twintick::report
