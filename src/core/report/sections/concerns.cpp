#include <algorithm>
#include <array>
#include <set>

#include "core/analysis/policy.h"
#include "core/report/sections/sections.h"
#include "core/report/text/command_words.h"
#include "core/report/text/unicode.h"
#include "model/names.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using analysis::Change;
using analysis::Lapse;
using model::Concern;

struct Wording {
  Concern concern;
  std::string_view text;
};

constexpr auto wordings = std::to_array<Wording>({
    {Concern::Empty, "Nothing was compared, since no benchmark has a time on both sides"},
    {Concern::Checksum, "The checksum changed, so the work is not the same"},
    {Concern::Inputs, "The inputs changed (the data, or the bytes or items of an iteration)"},
    {Concern::Removed, "Removed or renamed, so no longer compared"},
    {Concern::Skipped, "Newly skipped, so no longer compared"},
    {Concern::Allocations, "The new side allocates more"},
});

struct LapseWording {
  Lapse lapse;
  std::string_view text;
  /// The narrowest reason that, if allowed, lets it through.
  Concern reason = Concern::Unchecked;
};

constexpr auto lapse_wordings = std::to_array<LapseWording>({
    {Lapse::Interrupted, "Not checked, since the run ended too early"},
    {Lapse::Untested, "Looks slower, but has too few rounds to be tested"},
    {Lapse::NoRatio, "Not checked, since the two times give no ratio"},
    {Lapse::OldSideFailed, "Not checked, since the old side failed"},
    {Lapse::Checksum,
     "The checksum could not be checked, since the new side has none, or one of another type or "
     "count of iterations",
     Concern::Checksum},
    {Lapse::Inputs, "The inputs could not be checked, since the new side does not state them",
     Concern::Inputs},
    {Lapse::Allocations, "Allocations were not counted on both sides, so they could not be checked",
     Concern::Allocations},
});

using Changes = std::vector<const Change*>;

template <typename Test>
Changes changes_where(const Analysis& analysis, Test test) {
  Changes changes;
  for (const Change& change : analysis.changes) {
    if (test(change)) {
      changes.push_back(&change);
    }
  }
  return changes;
}

/// ": a, b (node)".
std::string rows_text(const Analysis& analysis, const Changes& changes) {
  constexpr std::size_t most_named = 10;
  std::vector<Place> places;
  for (const Change* change : changes) {
    places.push_back({change->benchmark, change->sides});
  }
  std::ranges::sort(places, {}, [](Place place) { return std::pair(place.row, place.column); });
  return ": " + places_text(analysis, places, most_named);
}

/// "--accept '^a$|^b$' or --allow removed". Where no rows are given, `--accept` would not do.
std::string excuses(const Analysis& analysis, const Changes& changes, std::string_view reasons) {
  constexpr std::size_t longest_pattern = 100;
  std::set<std::string> patterns;
  for (const Change* change : changes) {
    if (!change->excused) {
      patterns.insert(exact_pattern(analysis.results->benchmarks[change->benchmark].name));
    }
  }
  const std::string pattern = joined({patterns.begin(), patterns.end()}, "|");
  const std::string word = pattern.size() > longest_pattern ? "REGEX" : shell_word(pattern);
  return joined({pattern.empty() ? "" : "--accept " + word, text::format("--allow {}", reasons)},
                " or ");
}

/// The statements of the section, each with what the policy makes of it.
class Statements {
 public:
  explicit Statements(const Analysis& analysis)
      : analysis_(analysis), comparison_(analysis.results->comparison.value()) {}

  void add(const std::string& text, Concern concern, const Changes& changes, Concern reason) {
    // A bisection is no gate.
    const std::string verdict = comparison_.bisection ? "" : outcome(concern, changes, reason);
    items.push_back({joined({text + '.', verdict}, " ")});
  }

  std::vector<Item> items;

 private:
  [[nodiscard]] std::string outcome(Concern concern, const Changes& changes, Concern reason) const {
    if (!analysis::fails_on(comparison_.policy, concern)) {
      return concern == Concern::Allocations
                 ? "With --fail-on allocations, this would fail the gate."
                 : "The gate allows this.";
    }
    if (!changes.empty() && std::ranges::all_of(changes, &Change::excused)) {
      return "This is accepted by --accept.";
    }
    return text::format("This fails the gate; to let it through, add {}.",
                        excuses(analysis_, changes, model::name_of(reason)));
  }

  const Analysis& analysis_;
  const model::Comparison& comparison_;
};

Changes changes_with(const Analysis& analysis, const std::vector<Concern>& concerns) {
  return changes_where(analysis, [&](const Change& change) {
    return std::ranges::any_of(concerns, [&](Concern concern) {
      return concern == Concern::Empty || has_concern(change, concern);
    });
  });
}

}  // namespace

Section gate_section(const Analysis& analysis) {
  Section section{"Read this first"};
  const auto& comparison = analysis.results->comparison;
  if (!comparison) {
    return section;
  }
  Statements statements(analysis);
  for (const auto& [concern, text] : wordings) {
    if (raises(analysis, concern)) {
      const Changes changes = changes_with(analysis, {concern});
      const std::string rows = concern == Concern::Empty ? "" : rows_text(analysis, changes);
      statements.add(std::string(text) + rows, concern, changes, concern);
    }
  }
  for (const LapseWording& wording : lapse_wordings) {
    const Changes changes = changes_where(analysis, [&](const Change& change) {
      return std::ranges::count(change.lapses, wording.lapse) > 0;
    });
    if (!changes.empty()) {
      statements.add(std::string(wording.text) + rows_text(analysis, changes), Concern::Unchecked,
                     changes, wording.reason);
    }
  }
  if (const std::vector<std::string>& lost = comparison->policy.lost_targets; !lost.empty()) {
    statements.add(text::format("Not checked on {}, which only the old side has; --targets chooses "
                                "what to compare",
                                joined(lost, ", ")),
                   Concern::Unchecked, {}, Concern::Unchecked);
  }
  section.items = std::move(statements.items);
  const Changes accepted = changes_where(analysis, [](const Change& change) {
    return change.accepted && change.verdict == analysis::Verdict::Regressed;
  });
  if (!accepted.empty()) {
    section.items.push_back(
        {text::format("Regressed, and accepted by --accept{}.", rows_text(analysis, accepted))});
  }
  return section;
}

Section concerns_section(const Analysis& analysis) {
  Section section = gate_section(analysis);
  const auto& comparison = analysis.results->comparison;
  if (comparison && comparison->bisection) {
    std::vector<Item> ending{{comparison->bisection->message}};
    for (const model::Commit& commit : comparison->bisection->commits) {
      ending.push_back({commit.hash + ' ' + commit.subject});
    }
    section.items.insert(section.items.begin(), ending.begin(), ending.end());
  }
  return section;
}

std::string gate_failure(const Analysis& analysis) {
  const auto& comparison = analysis.results->comparison;
  if (!comparison) {
    return "";
  }
  const std::vector<Concern> failing = analysis::failing_concerns(analysis, comparison->policy);
  if (failing.empty()) {
    return "";
  }
  std::vector<std::string> names(failing.size());
  std::ranges::transform(failing, names.begin(), model::name_of<Concern>);
  const bool of_rows = comparison->policy.lost_targets.empty() ||
                       std::ranges::count(failing, Concern::Unchecked) == 0;
  return text::format(
      "The gate fails on: {}. To let a deliberate change through, add {}", joined(names, ", "),
      excuses(analysis, of_rows ? changes_with(analysis, failing) : Changes{}, joined(names, ",")));
}

}  // namespace twintick::report
