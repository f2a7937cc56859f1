#include <algorithm>
#include <map>
#include <set>

#include "core/analysis/verdicts.h"
#include "core/report/report.h"
#include "core/report/shards.h"
#include "core/report/text/unicode.h"
#include "model/input_error.h"
#include "model/results_file.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using Names = std::set<std::string>;

template <typename Named>
Names names_of(const std::vector<Named>& items) {
  Names names;
  for (const Named& item : items) {
    names.insert(item.name);
  }
  return names;
}

std::string stem_of(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return std::string(path.ends_with(".json") ? path.substr(0, path.size() - 5) : path);
}

/// The shortest that tells the runs apart: the file's stem, its path, or its position too.
std::vector<std::string> labels_of(const std::vector<NamedResults>& runs) {
  std::map<std::string, std::size_t> stems;
  std::map<std::string, std::size_t> paths;
  for (const NamedResults& run : runs) {
    ++stems[stem_of(run.name)];
    ++paths[run.name];
  }
  std::vector<std::string> labels;
  for (const NamedResults& run : runs) {
    if (paths[run.name] > 1) {
      labels.push_back(text::format("{} {}", stem_of(run.name), labels.size() + 1));
    } else {
      labels.push_back(stems[stem_of(run.name)] > 1 ? run.name : stem_of(run.name));
    }
  }
  return labels;
}

std::string labelled(const std::string& target, const std::string& label) {
  return valid_utf8(text::format("{} ({})", target, label));
}

/// Takes away what `labelled` has added. False if there is no such label.
bool unlabel(std::string& text, const std::string& label) {
  const std::string ending = labelled("", label);
  const bool found = !label.empty() && text.ends_with(ending);
  text.resize(text.size() - (found ? ending.size() : 0));
  return found;
}

/// The runs that a file was joined from; none if it is one run, or a comparison.
Names runs_in(const model::Results& results) {
  Names runs;
  for (const model::Target& target : results.targets) {
    if (std::string name = target.name; results.comparison || !unlabel(name, target.run)) {
      return {};
    }
    runs.insert(target.run);
  }
  return runs;
}

/// What to call each of `runs_in` a file.
using RunNames = std::map<std::string, std::string>;

/// web/page/sources.js calls its runs "run 1" and so on, and does that in every tab.
bool is_numbered(std::string_view run) {
  constexpr std::string_view word = "run ";
  return run.starts_with(word) && run.find_first_not_of("0123456789", word.size()) == run.npos;
}

/// Beside other runs it has no verdicts, but it keeps their times.
void leave_comparison(model::Results& results) {
  results.notes.emplace_back("a comparison; report it alone to see its verdicts.");
  if (analysis::keep_judged_rounds(results)) {
    results.notes.emplace_back("each row has only the rounds that gave its verdict.");
  }
}

/// All columns of a row follow one rule: the latest that any run states.
void complete(model::Benchmark& benchmark, const model::Benchmark& other) {
  if (benchmark.threads == other.threads) {
    benchmark.thread_rule = std::max(benchmark.thread_rule, other.thread_rule);
  }
  if (benchmark.curve == model::Curve::None && other.curve != model::Curve::None) {
    benchmark.curve = other.curve;
    benchmark.family = other.family;
    benchmark.suite = other.suite;
  }
}

/// Gathers runs into one document.
class Union {
 public:
  /// Returns what each of the run's targets is now called.
  std::map<std::string, std::string> add(model::Results run, const std::string& file_label,
                                         const RunNames& inner = {}) {
    ++runs_;
    std::map<std::string, std::string> renamed;
    for (model::Target& target : run.targets) {
      const std::string label = inner.empty() ? file_label : inner.at(target.run);
      std::string name = target.name;
      if (!inner.empty()) {
        unlabel(name, target.run);
        unlabel(target.runs_on, target.run);
        target.run.clear();
      }
      name = labelled(name, label);
      while (!targets_.insert(name).second) {
        name += '\'';
      }
      renamed[target.name] = name;
      target.name = name;
      target.runs_on = target.runs_on.empty() ? "" : labelled(target.runs_on, label);
      target.run = valid_utf8(target.run.empty() ? label : labelled(target.run, label));
      target.created = target.created.empty() ? run.created : target.created;
      target.pairing = target.pairing.empty() ? "" : text::format("{}:{}", runs_, target.pairing);
      all_.targets.push_back(std::move(target));
    }
    for (model::Benchmark& benchmark : run.benchmarks) {
      const auto [entry, added] = benchmarks_.try_emplace(benchmark.name, all_.benchmarks.size());
      if (added) {
        all_.benchmarks.push_back(std::move(benchmark));
      } else {
        complete(all_.benchmarks[entry->second], benchmark);
      }
    }
    for (model::Measurement& measurement : run.measurements) {
      measurement.target = renamed.at(measurement.target);
      all_.measurements.push_back(std::move(measurement));
    }
    const auto is_kept = [](const auto& names) { return names.first == names.second; };
    const bool as_before = !inner.empty() && std::ranges::all_of(inner, is_kept);
    for (const std::string& note : run.notes) {
      all_.notes.push_back(as_before ? note : text::format("{}: {}", file_label, note));
    }
    if (runs_ == 1) {
      all_.generator = run.generator;
      all_.relative_to = run.relative_to;
      all_.baseline = renamed.contains(run.baseline) ? renamed.at(run.baseline) : "";
    }
    if (run.relative_to != all_.relative_to) {
      all_.relative_to.clear();
    }
    all_.created = std::max(all_.created, run.created);
    all_.interrupted = all_.interrupted || run.interrupted;
    return renamed;
  }

  model::Results finish() && {
    model::check_report_size(all_);
    return std::move(all_);
  }

 private:
  model::Results all_;
  Names targets_;
  std::map<std::string, std::size_t> benchmarks_;
  std::size_t runs_ = 0;
};

/// Drops the targets that the other side lacks, and says so.
void keep_targets(model::Results& run, const Names& kept) {
  for (const model::Target& target : run.targets) {
    if (!kept.contains(target.name)) {
      run.notes.push_back(target.name + " is not in the other file, so it is not compared.");
    }
  }
  std::erase_if(run.targets, [&](const model::Target& t) { return !kept.contains(t.name); });
  std::erase_if(run.measurements,
                [&](const model::Measurement& m) { return !kept.contains(m.target); });
}

/// Marks the benchmarks that only the other side has, which makes them `added` or `removed`.
void mark_missing(model::Results& run, const std::vector<model::Benchmark>& other_side) {
  const Names own = names_of(run.benchmarks);
  for (const model::Benchmark& benchmark : other_side) {
    for (std::size_t i = 0; !own.contains(benchmark.name) && i < run.targets.size(); ++i) {
      model::Measurement& missing = run.measurements.emplace_back();
      missing.benchmark = benchmark.name;
      missing.target = run.targets[i].name;
      missing.status = model::Status::Skipped;
      missing.skip_reason = model::SkipReason::NotRegistered;
      missing.message = message_for(model::SkipReason::NotRegistered);
    }
  }
}

Names shared_targets(const NamedResults& old_run, const NamedResults& new_run) {
  for (const NamedResults* run : {&old_run, &new_run}) {
    if (run->results.comparison) {
      throw model::InputError(printable(run->name) +
                              ": this is a comparison already; show it with `twintick report`");
    }
  }
  const Names old_names = names_of(old_run.results.targets);
  const Names new_names = names_of(new_run.results.targets);
  Names shared;
  std::ranges::set_intersection(old_names, new_names, std::inserter(shared, shared.end()));
  if (shared.empty()) {
    throw model::InputError(printable(text::format(
        "{} ({}) and {} ({}) have no target in common; see them side by side with `twintick "
        "report`",
        old_run.name, listed(old_names), new_run.name, listed(new_names))));
  }
  return shared;
}

/// Where one side is a shard, the comparison is one too.
std::optional<model::Shards> shared_shards(NamedResults& old_run, NamedResults& new_run) {
  model::Results& before = old_run.results;
  model::Results& after = new_run.results;
  if (before.shards && after.shards && before.shards != after.shards) {
    throw model::InputError(printable(text::format(
        "{} and {} are not the same shard of the same benchmarks; join the shards of each run with "
        "`twintick report --out`",
        old_run.name, new_run.name)));
  }
  if (after.shards) {
    cut_to_shard(before, after);
  } else if (before.shards) {
    cut_to_shard(after, before);
  }
  return after.shards ? after.shards : before.shards;
}

}  // namespace

model::Results join(std::vector<NamedResults> runs) {
  runs = with_shards_joined(std::move(runs));
  if (runs.size() == 1) {
    return std::move(runs.front().results);
  }
  const std::vector<std::string> labels = labels_of(runs);
  std::multiset<std::string> taken(labels.begin(), labels.end());
  for (const NamedResults& run : runs) {
    taken.merge(runs_in(run.results));
  }
  Union all;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    RunNames inner;
    const Names names = runs_in(runs[i].results);
    const bool from_page = std::ranges::any_of(names, is_numbered);
    for (const std::string& name : names) {
      const bool shared = from_page || taken.count(name) > (name == labels[i] ? 2U : 1U);
      inner[name] = shared ? text::format("{} in {}", name, labels[i]) : name;
    }
    if (runs[i].results.comparison) {
      leave_comparison(runs[i].results);
    }
    all.add(std::move(runs[i].results), labels[i], inner);
  }
  return std::move(all).finish();
}

model::Results join_as_comparison(NamedResults old_run, NamedResults new_run, double margin) {
  const Names shared = shared_targets(old_run, new_run);
  std::optional<model::Shards> shards = shared_shards(old_run, new_run);
  keep_targets(old_run.results, shared);
  keep_targets(new_run.results, shared);
  mark_missing(old_run.results, new_run.results.benchmarks);
  mark_missing(new_run.results, old_run.results.benchmarks);

  model::Comparison comparison{.margin = margin, .screening_rounds = 0, .sides = {}};
  for (const model::Target& target : old_run.results.targets) {
    comparison.sides.push_back({target.name, {}, {}});
  }
  Union all;
  const auto old_names = all.add(std::move(old_run.results), "old");
  const auto new_names = all.add(std::move(new_run.results), "new");
  for (model::Sides& sides : comparison.sides) {
    sides.old_side = old_names.at(sides.target);
    sides.new_side = new_names.at(sides.target);
  }
  model::Results results = std::move(all).finish();
  results.comparison = std::move(comparison);
  results.shards = std::move(shards);
  results.notes.insert(results.notes.begin(),
                       text::format("Old is {}; new is {}.", old_run.name, new_run.name));
  return results;
}

}  // namespace twintick::report
