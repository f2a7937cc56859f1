#include "core/report/sections/remarks.h"

#include <algorithm>
#include <map>

#include "core/analysis/compiler_gap.h"
#include "core/analysis/verdicts.h"
#include "core/report/text/numbers.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;

struct Occurrences {
  std::map<analysis::Warning, std::vector<Place>> places;
  std::vector<std::size_t> timed_rows;

  void add(Place place, bool timed, const std::vector<analysis::Warning>& warnings) {
    timed_rows[place.column] += timed || !warnings.empty() ? 1 : 0;
    for (const analysis::Warning warning : warnings) {
      places[warning].push_back(place);
    }
  }
};

Occurrences find_occurrences(const Analysis& analysis) {
  Occurrences found{{}, std::vector<std::size_t>(analysis.cells.y_size())};
  for (const analysis::Change& change : analysis.changes) {
    found.add({change.benchmark, change.sides}, change.ratio.has_value(), change.warnings);
  }
  for (const analysis::Cell& cell : analysis.cells) {
    if (!analysis.results->comparison) {
      found.add({cell.row, cell.column}, cell.summary.has_value(), cell.warnings);
    }
  }
  return found;
}

/// "a (chromium), not given: in.txt; b (firefox), not given: $SIZE".
std::string places_with_messages(const Analysis& analysis, const std::vector<Place>& places,
                                 std::size_t most_named) {
  std::map<std::string_view, std::vector<Place>> by_message;
  for (const Place place : places) {
    by_message[analysis.cells(place.row, place.column).message].push_back(place);
  }
  const auto group_text = [&](const auto& group) {
    return text::format("{}, {}", places_text(analysis, group.second, most_named), group.first);
  };
  return listed(by_message, group_text, "; ");
}

void describe_places(WarningGroup& group, const Analysis& analysis,
                     const std::vector<std::size_t>& timed_rows, Length length) {
  // A warning that many rows have must not push the report off the screen.
  const std::size_t most_named = length == Length::Brief ? 2 : 6;
  // A comparison has these names beside each verdict.
  if (group.warning == analysis::Warning::MissingInput && !analysis.results->comparison) {
    group.whole_column.resize(timed_rows.size());
    group.where = places_with_messages(analysis, group.places, most_named);
    return;
  }
  std::vector<std::size_t> counts(timed_rows.size());
  for (const Place place : group.places) {
    ++counts[place.column];
  }
  std::vector<std::string> whole;
  for (std::size_t column = 0; column < counts.size(); ++column) {
    group.whole_column.push_back(counts[column] > 2 && counts[column] == timed_rows[column]);
    if (group.whole_column.back()) {
      whole.push_back(column_name(analysis, column));
    }
  }
  std::vector<Place> rest = group.places;
  std::erase_if(rest, [&](Place place) { return group.whole_column[place.column]; });
  group.where = joined({whole.empty() ? "" : "every benchmark (" + joined(whole, ", ") + ")",
                        places_text(analysis, rest, most_named)},
                       "; ");
}

std::string compiler_advice(const model::Results& results, const analysis::CompilerGap& gap) {
  const model::Environment& native = results.targets[gap.native_column].environment;
  return text::format(
      "{} on {} is far from its native time, which is that of {}. To see how much of the gap is "
      "the compiler's, build natively with Emscripten's clang and libc++: --build 'same=CXX=sdk'.",
      results.benchmarks[gap.row].name, results.targets[gap.wasm_column].name,
      joined({native.compiler, native.standard_library}, " with "));
}

std::vector<std::string> notes_on_ratios(const Analysis& analysis, Length length) {
  bool paired = false;
  bool unpaired = false;
  bool few_paired = false;
  bool few_unpaired = false;
  for (const analysis::Cell& cell : analysis.cells) {
    if (cell.ratio && cell.ratio->rounds > 0) {
      (cell.ratio->paired ? paired : unpaired) = true;
      (cell.ratio->paired ? few_paired : few_unpaired) |= !cell.ratio->interval;
    }
  }
  std::vector<std::string> notes;
  if (paired || unpaired) {
    notes.push_back(text::format("A ratio is the time over that of {}, with its 95% interval.",
                                 analysis.relative_to.empty()
                                     ? analysis.results->targets[analysis.baseline].name
                                     : analysis.relative_to + " in the same column"));
  }
  if (paired && length == Length::Whole) {
    notes.emplace_back(
        "Paired ratios come from neighbouring samples, so they can differ from the quotient of the "
        "times.");
  }
  if (unpaired) {
    notes.emplace_back(
        "Ratios marked ~ are unpaired: their intervals leave out how the machine changed from one "
        "run to the other.");
  }
  if (few_paired) {
    notes.emplace_back("An interval needs 6 rounds; raise --rounds.");
  }
  if (few_unpaired) {
    notes.emplace_back("An unpaired interval needs 4 rounds on each side.");
  }
  if (const auto gap = analysis::find_compiler_gap(analysis)) {
    notes.push_back(length == Length::Whole
                        ? compiler_advice(*analysis.results, *gap)
                        : "The compilers differ; --build 'same=CXX=sdk' has one on both sides.");
  }
  return notes;
}

std::vector<std::string> notes_on_verdicts(const Analysis& analysis, double margin, Length length) {
  std::vector<std::string> notes{text::format(
      "A ratio is the new time over the old, with its 95% interval. The margin is {:g}%.",
      margin * 100)};
  const auto paired =
      std::ranges::count(analysis.compared, true, &analysis::ComparedTarget::paired);
  if (paired > 0 && length == Length::Whole) {
    notes.emplace_back(
        "Both sides ran in lock-step. Only a slowdown that fresh rounds confirm is a regression.");
  }
  if (static_cast<std::size_t>(paired) < analysis.compared.size()) {
    notes.push_back(
        text::format("Ratios marked ~ are unpaired, which is weaker: separate runs drift, so "
                     "regressed and improved need "
                     "{:g}% beyond the margin.",
                     (analysis::drift_allowance - 1) * 100));
  }
  return notes;
}

/// Which of Google Benchmark's two rules the threaded rows follow.
std::vector<std::string> thread_notes(const model::Results& results) {
  std::vector<std::string_view> per_thread;
  std::vector<std::string_view> all_threads;
  bool stated = false;
  for (const model::Benchmark& benchmark : results.benchmarks) {
    if (benchmark.threads > 1) {
      (benchmark.thread_rule == model::ThreadRule::PerThread ? per_thread : all_threads)
          .push_back(benchmark.name);
      stated = stated || benchmark.thread_rule != model::ThreadRule::Unstated;
    }
  }
  const auto subject = [&](const std::vector<std::string_view>& names) {
    if (per_thread.empty() || all_threads.empty()) {
      return std::string("Threaded rows");
    }
    return text::format("Threaded rows ({}{})", names.front(),
                        names.size() > 1 ? text::format(" and {} more", names.size() - 1) : "");
  };
  std::vector<std::string> notes;
  if (!per_thread.empty()) {
    notes.push_back(
        subject(per_thread) +
        " give the time of one thread's iteration, as Google Benchmark does since 1.9.");
  }
  if (!all_threads.empty() && stated) {
    notes.push_back(subject(all_threads) +
                    " give the time over the iterations of all threads, as Google Benchmark did "
                    "before 1.9. The compiler flag -DTWINTICK_GBENCH_VERSION=10900 asks for the "
                    "later rule.");
  }
  return notes;
}

/// Where a program would be over a tenth faster if its engine had optimised it from the start.
std::vector<std::string> tier_notes(const model::Results& results) {
  constexpr double noted_ratio = 1.1;
  constexpr std::size_t most_named = 8;
  std::vector<std::string> places;
  for (const model::Measurement& each : results.measurements) {
    if (each.status == model::Status::Ok && each.over_optimised > noted_ratio) {
      places.push_back(text::format("{} on {} {} as fast", each.benchmark, each.target,
                                    ratio_text(each.over_optimised.value_or(1))));
    }
  }
  if (places.empty()) {
    return {};
  }
  if (const std::size_t count = places.size(); count > most_named) {
    places.resize(most_named);
    places.push_back(text::format("and {} more", count - most_named));
  }
  return {text::format(
      "A fresh instance starts in its engine's baseline code. Fully optimised code would run {}.",
      joined(places, ", "))};
}

}  // namespace

std::vector<WarningGroup> group_warnings(const Analysis& analysis, Length length) {
  Occurrences found = find_occurrences(analysis);
  std::vector<WarningGroup> groups;
  for (auto& [warning, places] : found.places) {
    std::ranges::sort(places);
    groups.push_back({warning, std::move(places), {}, {}});
    describe_places(groups.back(), analysis, found.timed_rows, length);
  }
  return groups;
}

const std::string& column_name(const Analysis& analysis, std::size_t column) {
  const model::Results& results = *analysis.results;
  return results.comparison ? results.comparison->sides[column].target
                            : results.targets[column].name;
}

std::string places_text(const Analysis& analysis, const std::vector<Place>& places,
                        std::size_t most) {
  std::vector<std::pair<std::size_t, std::vector<std::string>>> rows;
  for (const Place place : places) {
    if (rows.empty() || rows.back().first != place.row) {
      rows.emplace_back().first = place.row;
    }
    rows.back().second.push_back(column_name(analysis, place.column));
  }
  const std::size_t shown = std::min(rows.size(), most);
  std::string list;
  for (std::size_t i = 0; i < shown; ++i) {
    const bool last = i + 1 == shown;
    list += analysis.results->benchmarks[rows[i].first].name;
    if (analysis.cells.y_size() > 1 && (last || rows[i + 1].second != rows[i].second)) {
      list += " (" + joined(rows[i].second, ", ") + (last ? ")" : "); ");
    } else if (!last) {
      list += ", ";
    }
  }
  return shown < rows.size() ? text::format("{} and {} more", list, rows.size() - shown) : list;
}

std::string warning_ids(const std::vector<analysis::Warning>& warnings) {
  return listed(
      warnings, [](auto warning) { return describe(warning).id; }, ";");
}

model::JsonObject warning_json(analysis::Warning warning) {
  const analysis::WarningText text = describe(warning);
  return model::JsonObject()
      .add("id", text.id)
      .add("message", text.message)
      .add("remedy", text.remedy);
}

model::JsonArray warnings_json(const Analysis& analysis) {
  const auto place_json = [&](Place place) {
    return model::JsonObject()
        .add("benchmark", analysis.results->benchmarks[place.row].name)
        .add("target", column_name(analysis, place.column));
  };
  return model::json_array(
      group_warnings(analysis),
      [&](const WarningGroup& group) {
        return warning_json(group.warning)
            .add("where", group.where)
            .add("places", model::json_array(group.places, place_json));
      },
      model::Layout::LinePerEntry);
}

std::vector<std::string> method_notes(const Analysis& analysis, Length length) {
  const auto& comparison = analysis.results->comparison;
  return comparison ? notes_on_verdicts(analysis, comparison->margin, length)
                    : notes_on_ratios(analysis, length);
}

std::vector<std::string> run_notes(const model::Results& results) {
  std::vector<std::string> notes = results.notes;
  std::ranges::move(thread_notes(results), std::back_inserter(notes));
  std::ranges::move(tier_notes(results), std::back_inserter(notes));
  if (const auto& shards = results.shards) {
    const auto number = [](std::uint32_t each) { return std::to_string(each); };
    notes.insert(notes.begin(),
                 text::format("This is only shard {} of {}; twintick report joins them all.",
                              listed(shards->numbers, number, " and "), shards->count));
  }
  if (results.interrupted) {
    notes.insert(notes.begin(), "The run was interrupted; this is what it had measured.");
  }
  return notes;
}

std::string verdict_tally(const Analysis& analysis) {
  std::map<analysis::Verdict, std::size_t> counts;
  for (const analysis::Change& change : analysis.changes) {
    ++counts[change.verdict];
  }
  const auto count_text = [](const auto& each) {
    return text::format("{} {}", each.second, name_of(each.first));
  };
  return counts.empty() ? "nothing was compared" : listed(counts, count_text);
}

}  // namespace twintick::report
