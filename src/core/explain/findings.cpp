#include "core/explain/findings.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/explain/causes.h"
#include "core/explain/condense.h"
#include "core/explain/different_code.h"
#include "core/explain/names.h"
#include "text/format.h"

namespace twintick::explain {
namespace {

using model::Cause;
using model::ProfiledFunction;
using model::ProfiledStack;

constexpr double least_gap_share = 0.1;
/// A cause's part of the gap must exceed what the chance of sampling gives by this factor.
constexpr double least_deviations = 3;
/// A loop or a tier that explains a row makes it at least this much slower.
constexpr double least_row_ratio = 1.25;
constexpr double least_copy_share = 0.3;
/// With less of a gap explained, the largest part of the rest is named.
constexpr double least_explained_share = 0.75;

/// What a column's code shows in one row. Shares are of its samples there.
struct CodeFacts {
  double baseline = 0;
  double asyncified = 0;
  double has_copy = 0;
  double in_copy = 0;
  double in_vector_loop = 0;
  std::uint32_t vector_bits = 0;
  std::set<std::uint32_t> vector_lines;
};

/// For engines that do not tell a sample's tier. V8 tiers up in two ways.
bool stays_in_baseline(const ProfiledColumn& column) {
  const std::string& flags = column.target->environment.engine_flags;
  return matches_any(flags, "*--liftoff-only* *wasm_optimizingjit=false*") ||
         (matches_any(flags, "*--no-wasm-tier-up*") &&
          matches_any(flags, "*--no-wasm-dynamic-tiering*"));
}

CodeFacts facts_of(const Explanation& explanation, std::size_t row, const Side& side) {
  const ProfiledColumn& column = explanation.columns[side.column];
  const model::Profile& profile = *column.profile;
  CodeFacts facts;
  for_stacks_in(column, side.paths, row, [&](const ProfiledStack& stack) {
    const auto called = innermost_called(profile, stack.frames);
    if (!called) {
      return;
    }
    const ProfiledFunction& function = profile.functions[*called];
    const double share = column.ns * stack.samples / column.samples / side.ns[row];
    facts.baseline += share * function.baseline_share.value_or(stays_in_baseline(column) ? 1 : 0);
    facts.asyncified += function.asyncified ? share : 0;
    facts.has_copy += function.copies_memory ? share : 0;
    facts.in_copy += may_be_an_instruction(function.name) ? share : 0;
    const std::uint32_t wasm_bits = function.vector_lines.empty() ? 0 : 128;
    if (const std::uint32_t bits = profile.sees_inlining ? stack.vector_bits : wasm_bits) {
      facts.in_vector_loop += share;
      facts.vector_bits = std::max(facts.vector_bits, bits);
      facts.vector_lines.insert(function.vector_lines.begin(), function.vector_lines.end());
    }
  });
  return facts;
}

Cause vector_cause(const CodeFacts& slow, const CodeFacts& fast, const ProfiledColumn& slow_column,
                   const ProfiledColumn& fast_column) {
  // Samples that have only a function do not tell whether they lie in the loop, so against native
  // code, which has its own reasons to differ, a vector loop somewhere in it is no evidence.
  const bool placed = fast_column.profile->sees_inlining || !slow_column.profile->sees_inlining;
  if (!placed || fast.in_vector_loop < 0.5) {
    return Cause::None;
  }
  const auto in_slow = [&](std::uint32_t line) { return slow.vector_lines.contains(line); };
  const bool by_lines =
      !slow_column.profile->sees_inlining && have_same_sources(slow_column, fast_column);
  if (slow.in_vector_loop < 0.5 || (by_lines && std::ranges::none_of(fast.vector_lines, in_slow))) {
    return Cause::NotVectorised;
  }
  return fast.vector_bits > slow.vector_bits ? Cause::NarrowerVectors : Cause::None;
}

/// A small function may have no samples where it is fast. Its loop is then that of its caller.
std::size_t counterpart_of(const Gap& gap, std::size_t row) {
  const auto path =
      std::ranges::find(gap.slow.paths, row, [](const Path& each) { return each.back(); });
  if (path == gap.slow.paths.end()) {
    return row;
  }
  const auto found = std::find_if(path->rbegin(), path->rend(),
                                  [&](std::size_t each) { return gap.fast.ns[each] > 0; });
  return found == path->rend() ? row : *found;
}

std::string vector_evidence(const Explanation& explanation, const Gap& gap, std::size_t row) {
  const CodeFacts slow = facts_of(explanation, row, gap.slow);
  const CodeFacts fast = facts_of(explanation, counterpart_of(gap, row), gap.fast);
  const auto words = [&](const CodeFacts& facts, const Side& side) {
    const ProfiledColumn& column = explanation.columns[side.column];
    if (!column.profile->sees_inlining) {
      return text::format("{} has {}vectors there", column.name,
                          &side == &gap.fast ? "" : "no such ");
    }
    return facts.in_vector_loop < 0.5
               ? text::format("{} spends {:.0f}% outside vector loops", column.name,
                              100 - 100 * facts.in_vector_loop)
               : text::format("{} spends {:.0f}% in loops with {}-bit vectors", column.name,
                              100 * facts.in_vector_loop, facts.vector_bits);
  };
  return text::format("Of the time in {}, {}, and {}.", explanation.rows[row].name,
                      words(fast, gap.fast), words(slow, gap.slow));
}

bool libraries_differ(const ProfiledColumn& one, const ProfiledColumn& other) {
  const auto family = [](const ProfiledColumn& column) {
    const std::string& library = column.target->environment.standard_library;
    return library.substr(0, library.find(' '));
  };
  return family(one) != family(other);
}

Cause cause_in(const Explanation& explanation, const Gap& gap, std::size_t position) {
  const FunctionRow& row = explanation.rows[position];
  const ProfiledColumn& slow_column = explanation.columns[gap.slow.column];
  const ProfiledColumn& fast_column = explanation.columns[gap.fast.column];
  const bool has_no_scripts = slow_column.is_native();
  if (row.nature != Cause::None && (row.nature != Cause::JavaScript || !has_no_scripts)) {
    return row.nature;
  }
  if (gap.slow.ns[position] > least_row_ratio * gap.fast.ns[position]) {
    const CodeFacts slow = facts_of(explanation, position, gap.slow);
    const bool is_own = row.origin == model::Origin::Own;
    const CodeFacts fast =
        facts_of(explanation, is_own ? counterpart_of(gap, position) : position, gap.fast);
    if (slow.baseline >= 0.5 && fast.baseline < 0.5) {
      return Cause::BaselineTier;
    }
    if (slow.asyncified >= 0.5 && fast.asyncified < 0.5) {
      return Cause::Asyncify;
    }
    const bool hides_copies = !slow_column.profile->sees_inlining && slow.has_copy >= 0.5;
    if (slow.in_copy >= 0.5 || (hides_copies && fast.in_copy >= least_copy_share)) {
      return Cause::Memcpy;
    }
    if (const Cause cause = vector_cause(slow, fast, slow_column, fast_column);
        cause != Cause::None) {
      return cause;
    }
  }
  return row.origin == model::Origin::Standard && libraries_differ(slow_column, fast_column)
             ? Cause::StandardLibrary
             : Cause::None;
}

/// Of the time that a column's samples give to some of its rows.
double variance(const Explanation& explanation, const Finding& finding, const Side& side) {
  const ProfiledColumn& column = explanation.columns[side.column];
  double ns = 0;
  for (const std::size_t row : finding.rows) {
    ns += side.ns[row];
  }
  return ns * (column.ns - ns) / column.samples;
}

std::map<Cause, Finding> candidates_for(const Explanation& explanation, const Gap& gap) {
  Finding different = find_different_code(explanation, gap);
  // Code that switches stacks is always a target's own, and Asyncify says more of it than that.
  if (std::ranges::any_of(different.rows, [&](std::size_t row) {
        return cause_in(explanation, gap, row) == Cause::Asyncify;
      })) {
    different.rows.clear();
  }
  std::map<Cause, Finding> candidates{{different.cause, different}};
  for (std::size_t row = 0; row < explanation.rows.size(); ++row) {
    const bool is_free = std::ranges::count(different.rows, row) == 0;
    if (!is_free || (gap.slow.ns[row] <= 0 && gap.fast.ns[row] <= 0)) {
      continue;
    }
    if (const Cause cause = cause_in(explanation, gap, row); cause != Cause::None) {
      candidates.try_emplace(cause, Finding{cause}).first->second.rows.push_back(row);
    }
  }
  return candidates;
}

}  // namespace

void find_causes(const Explanation& explanation, Gap& gap) {
  const auto ns_in = [&](std::size_t row) { return gap.ns_in(row); };
  std::vector<std::size_t> rest(explanation.rows.size());
  std::iota(rest.begin(), rest.end(), 0);
  double explained = 0;
  for (auto& [cause, finding] : candidates_for(explanation, gap)) {
    double ns = 0;
    for (const std::size_t row : finding.rows) {
      ns += ns_in(row);
    }
    const double chance =
        variance(explanation, finding, gap.slow) + variance(explanation, finding, gap.fast);
    if (ns < least_gap_share * gap.ns || ns * ns <= least_deviations * least_deviations * chance) {
      continue;
    }
    finding.share = ns / gap.ns;
    explained += finding.share;
    std::ranges::stable_sort(finding.rows, std::greater(), ns_in);
    if (cause == Cause::NotVectorised || cause == Cause::NarrowerVectors) {
      finding.evidence = vector_evidence(explanation, gap, finding.rows.front());
    }
    for (const std::size_t row : finding.rows) {
      std::erase(rest, row);
    }
    gap.findings.push_back(finding);
  }
  std::ranges::stable_sort(gap.findings, std::greater(), &Finding::share);
  if (explained < least_explained_share && !rest.empty()) {
    gap.unexplained = std::ranges::max(rest, {}, ns_in);
  }
}

}  // namespace twintick::explain
