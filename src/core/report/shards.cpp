#include "core/report/shards.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/report/text/unicode.h"
#include "model/input_error.h"
#include "model/results_file.h"
#include "text/format.h"

namespace twintick::report {
namespace {

const model::Shards& shards_of(const model::Results& results) {
  return results.shards.value();
}

/// What a gate goes by, apart from what is said of single benchmarks.
model::Comparison terms_of(model::Comparison comparison) {
  comparison.screening_rounds = 0;
  comparison.policy.allowances.clear();
  comparison.other_p_values.clear();
  return comparison;
}

bool ran_same_code(const model::Target& one, const model::Target& other) {
  const auto origin = [](const model::Target& target) {
    const model::Provenance known = target.provenance.value_or(model::Provenance{});
    return std::tuple(known.commit, known.sources_digest, known.data_digest);
  };
  const std::string& flags = one.environment.flags;
  const std::string& other_flags = other.environment.flags;
  return origin(one) == origin(other) &&
         (flags == other_flags || flags.empty() || other_flags.empty());
}

/// Why the two are not parts of one run; empty if they are.
std::string difference(const model::Results& one, const model::Results& other) {
  if (shards_of(one).count != shards_of(other).count) {
    return text::format("one is of {} shards, and the other of {}", shards_of(one).count,
                        shards_of(other).count);
  }
  if (!std::ranges::equal(one.targets, other.targets, {}, &model::Target::name,
                          &model::Target::name)) {
    return "their columns differ";
  }
  if (!std::ranges::equal(one.targets, other.targets, ran_same_code)) {
    return "they ran different commits, sources, data or flags";
  }
  const std::vector<std::string>& names = shards_of(one).selection;
  const std::vector<std::string>& other_names = shards_of(other).selection;
  if (const auto [name, other_name] = std::ranges::mismatch(names, other_names);
      name != names.end() || other_name != other_names.end()) {
    return text::format("they selected different benchmarks, from {} on",
                        name != names.end() ? *name : *other_name);
  }
  if (one.relative_to != other.relative_to) {
    return "their --relative-to differs";
  }
  if (!one.comparison || !other.comparison) {
    return one.comparison || other.comparison ? "only one is a comparison" : "";
  }
  if (one.comparison->screening_rounds != other.comparison->screening_rounds &&
      !one.benchmarks.empty() && !other.benchmarks.empty()) {
    return "their --rounds differ";
  }
  return terms_of(*one.comparison) == terms_of(*other.comparison)
             ? ""
             : "their margins, or the reasons that fail the gate, differ";
}

void check_parts_of_one_run(const std::vector<NamedResults>& shards) {
  const auto refuse = [](const NamedResults& one, const NamedResults& other, const auto& why) {
    throw model::InputError(printable(
        text::format("{} and {} are not shards of one run: {}", one.name, other.name, why)));
  };
  const NamedResults& fullest = *std::ranges::max_element(
      shards, {}, [](auto& each) { return each.results.benchmarks.size(); });
  std::map<std::uint32_t, const NamedResults*> holders;
  for (const NamedResults& shard : shards) {
    if (const std::string why = difference(fullest.results, shard.results); !why.empty()) {
      refuse(fullest, shard, why);
    }
    for (const std::uint32_t number : shards_of(shard.results).numbers) {
      if (const auto [holder, added] = holders.emplace(number, &shard); !added) {
        refuse(*holder->second, shard, text::format("both are shard {}", number));
      }
    }
  }
}

template <typename T>
void add_new(std::vector<T>& all, const std::vector<T>& more) {
  for (const T& item : more) {
    if (std::ranges::find(all, item) == all.end()) {
      all.push_back(item);
    }
  }
}

/// A column's heading can name only one machine.
std::vector<std::string> notes_on_machines(const std::vector<NamedResults>& shards) {
  std::vector<std::string> notes;
  for (std::size_t column = 0; column < shards.front().results.targets.size(); ++column) {
    for (const auto fact : {&model::Environment::cpu, &model::Environment::engine_version,
                            &model::Environment::compiler}) {
      std::set<std::string> values;
      for (const NamedResults& shard : shards) {
        values.insert(shard.results.targets[column].environment.*fact);
      }
      values.erase("");
      if (values.size() > 1) {
        add_new(notes, {text::format("The shards ran on unlike machines ({}), so compare times "
                                     "only within a row.",
                                     listed(values))});
      }
    }
  }
  return notes;
}

/// Returns where each of the modules of `part` now is.
std::vector<std::uint32_t> add_target(model::Target& all, const model::Target& part) {
  all.environment.other_load = std::max(all.environment.other_load, part.environment.other_load);
  std::vector<std::uint32_t> positions;
  for (const model::Module& module : part.modules) {
    auto same = std::ranges::find_if(all.modules, [&](const model::Module& each) {
      return each.suite == module.suite && each.variant == module.variant;
    });
    if (same == all.modules.end()) {
      same = all.modules.insert(same, module);
    } else if (*same != module) {
      std::ranges::copy(module.startup_ns, std::back_inserter(same->startup_ns));
    }
    positions.push_back(static_cast<std::uint32_t>(same - all.modules.begin()));
  }
  return positions;
}

/// Several shards measure the benchmark that `--relative-to` names. A row is of one of them, which
/// is the first unless it has failed in another.
void add_rows(model::Results& all, model::Results& part) {
  std::set<std::string> taken;
  for (const model::Benchmark& benchmark : all.benchmarks) {
    taken.insert(benchmark.name);
  }
  std::ranges::copy_if(part.benchmarks, std::back_inserter(all.benchmarks),
                       [&](const model::Benchmark& each) { return !taken.contains(each.name); });
  for (const model::Measurement& each : part.measurements) {
    if (each.status == model::Status::Error && taken.erase(each.benchmark) > 0) {
      std::erase_if(all.measurements,
                    [&](const auto& earlier) { return earlier.benchmark == each.benchmark; });
    }
  }
  std::map<std::string, std::vector<std::uint32_t>> modules;
  for (std::size_t column = 0; column < all.targets.size(); ++column) {
    modules[all.targets[column].name] = add_target(all.targets[column], part.targets[column]);
  }
  for (model::Measurement& each : part.measurements) {
    const std::vector<std::uint32_t>& positions = modules[each.target];
    each.module = each.module && *each.module < positions.size()
                      ? std::optional(positions[*each.module])
                      : std::nullopt;
    if (!taken.contains(each.benchmark)) {
      all.measurements.push_back(std::move(each));
    }
  }
}

void add_shard(model::Results& all, model::Results& part) {
  add_rows(all, part);
  add_new(all.shards.value().numbers, shards_of(part).numbers);
  add_new(all.notes, part.notes);
  all.created = std::max(all.created, part.created);
  all.interrupted = all.interrupted || part.interrupted;
  if (all.comparison && part.comparison) {
    model::Comparison& terms = *all.comparison;
    terms.screening_rounds = std::max(terms.screening_rounds, part.comparison->screening_rounds);
    add_new(terms.policy.allowances, part.comparison->policy.allowances);
    std::ranges::copy(part.comparison->other_p_values, std::back_inserter(terms.other_p_values));
  }
}

void put_in_order(model::Results& all) {
  std::map<std::string, std::size_t> places;
  for (const std::string& name : shards_of(all).selection) {
    places.emplace(name, places.size());
  }
  const auto place_of = [&](const std::string& name) {
    return places.try_emplace(name, places.size()).first->second;
  };
  std::ranges::stable_sort(all.benchmarks, {}, [&](auto& each) { return place_of(each.name); });
  std::ranges::stable_sort(all.measurements, {},
                           [&](auto& each) { return place_of(each.benchmark); });
}

model::Results join_shards(std::vector<NamedResults> shards) {
  check_parts_of_one_run(shards);
  std::ranges::sort(shards, {}, [](auto& each) { return shards_of(each.results).numbers.at(0); });
  const std::vector<std::string> notes = notes_on_machines(shards);
  model::Results all = std::move(shards.front().results);
  std::for_each(shards.begin() + 1, shards.end(),
                [&](NamedResults& shard) { add_shard(all, shard.results); });
  add_new(all.notes, notes);
  put_in_order(all);
  std::ranges::sort(all.shards.value().numbers);
  if (shards_of(all).numbers.size() == shards_of(all).count) {
    all.shards.reset();
  }
  model::check_report_size(all);
  return all;
}

}  // namespace

std::vector<NamedResults> with_shards_joined(std::vector<NamedResults> runs) {
  std::vector<NamedResults> joined;
  std::vector<NamedResults> shards;
  std::size_t place = 0;
  for (NamedResults& run : runs) {
    place = shards.empty() ? joined.size() : place;
    (run.results.shards ? shards : joined).push_back(std::move(run));
  }
  if (!shards.empty()) {
    model::Results all = join_shards(std::move(shards));
    if (all.shards && !joined.empty()) {
      throw model::InputError(missing_shards(*all.shards));
    }
    joined.insert(joined.begin() + static_cast<std::ptrdiff_t>(place), {"shards", std::move(all)});
  }
  return joined;
}

void cut_to_shard(model::Results& whole, const model::Results& shard) {
  const model::Shards& shards = shards_of(shard);
  const std::set<std::string> selected(shards.selection.begin(), shards.selection.end());
  std::set<std::string> own;
  for (const model::Benchmark& benchmark : shard.benchmarks) {
    own.insert(benchmark.name);
  }
  const auto is_elsewhere = [&](const std::string& name) {
    return !own.contains(name) && (selected.contains(name) || shards.numbers.at(0) != 1);
  };
  std::erase_if(whole.benchmarks, [&](const auto& each) { return is_elsewhere(each.name); });
  std::erase_if(whole.measurements, [&](const auto& each) { return is_elsewhere(each.benchmark); });
}

std::string missing_shards(const model::Shards& shards) {
  std::vector<std::string> missing;
  for (std::uint32_t number = 1; number <= shards.count; ++number) {
    if (std::ranges::count(shards.numbers, number) == 0) {
      missing.push_back(std::to_string(number));
    }
  }
  const bool one = missing.size() == 1;
  return text::format("{} {} of {} {} missing; give twintick report the files of all shards.",
                      one ? "Shard" : "Shards", joined(missing, ", "), shards.count,
                      one ? "is" : "are");
}

}  // namespace twintick::report
