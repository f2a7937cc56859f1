#include <algorithm>
#include <array>
#include <map>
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

Changes changes_with(const Analysis& analysis, const std::vector<Concern>& concerns) {
  return changes_where(analysis, [&](const Change& change) {
    return std::ranges::any_of(concerns, [&](Concern concern) {
      return concern == Concern::Empty || has_concern(change, concern);
    });
  });
}

/// ": a, b (node)".
std::string rows_text(const Analysis& analysis, const Changes& changes) {
  constexpr std::size_t most_named = 10;
  std::vector<Place> places;
  for (const Change* change : changes) {
    places.push_back({change->benchmark, change->sides});
  }
  std::ranges::sort(places);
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
  const std::string pattern = listed(patterns, {}, "|");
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

  void add_concern(Concern concern, std::string_view text) {
    if (raises(analysis_, concern)) {
      const Changes changes = changes_with(analysis_, {concern});
      const std::string rows = concern == Concern::Empty ? "" : rows_text(analysis_, changes);
      add(std::string(text) + rows, concern, changes, concern);
    }
  }

  std::vector<Item> items;

 private:
  [[nodiscard]] std::string outcome(Concern concern, const Changes& changes, Concern reason) const {
    if (!analysis::fails_on(comparison_.policy, concern)) {
      return std::ranges::count(figures::checks(), concern, &figures::Check::concern) > 0
                 ? text::format("With --fail-on {}, this would fail the gate.",
                                model::name_of(concern))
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

}  // namespace

Section gate_section(const Analysis& analysis) {
  Section section{"Read this first"};
  const auto& comparison = analysis.results->comparison;
  if (!comparison) {
    return section;
  }
  Statements statements(analysis);
  for (const auto& [concern, text] : wordings) {
    statements.add_concern(concern, text);
  }
  for (const figures::Check* check : figures::checks()) {
    statements.add_concern(check->concern, check->rose);
  }
  std::map<analysis::Lapse, Changes> lapses;
  for (const Change& change : analysis.changes) {
    for (const analysis::Lapse& lapse : change.lapses) {
      lapses[lapse].push_back(&change);
    }
  }
  for (const auto& [lapse, changes] : lapses) {
    statements.add(std::string(lapse.text) + rows_text(analysis, changes), Concern::Unchecked,
                   changes, lapse.reason);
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
  const bool of_rows = comparison->policy.lost_targets.empty() ||
                       std::ranges::count(failing, Concern::Unchecked) == 0;
  return text::format("The gate fails on: {}. To let a deliberate change through, add {}",
                      listed(failing, model::name_of<Concern>),
                      excuses(analysis, of_rows ? changes_with(analysis, failing) : Changes{},
                              listed(failing, model::name_of<Concern>, ",")));
}

}  // namespace twintick::report
