#include "core/explain/findings.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/explain/causes.h"
#include "core/explain/condense.h"
#include "core/explain/names.h"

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

CodeFacts facts_of(const Explanation& explanation, std::size_t row, std::size_t position) {
  const ProfiledColumn& column = explanation.columns[position];
  const model::Profile& profile = *column.profile;
  CodeFacts facts;
  for_stacks_in(column, row, [&](const ProfiledStack& stack) {
    const auto called = innermost_called(profile, stack.frames);
    if (!called) {
      return;
    }
    const ProfiledFunction& function = profile.functions[*called];
    const double share = stack.samples / explanation.rows[row].parts[position].samples;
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
  // An engine's samples do not tell whether they lie in the loop, so against native code, which
  // has its own reasons to differ, a vector loop somewhere in the function is no evidence.
  const bool placed = fast_column.profile->sees_inlining || !slow_column.profile->sees_inlining;
  if (!placed || fast.in_vector_loop < 0.5) {
    return Cause::None;
  }
  const auto in_slow = [&](std::uint32_t line) { return slow.vector_lines.contains(line); };
  // Lines are comparable only where both columns have the same text on them.
  const auto digest = [](const ProfiledColumn& column) {
    return column.target->provenance ? column.target->provenance->sources_digest : "";
  };
  const bool by_lines = !slow_column.profile->sees_inlining &&
                        (digest(slow_column) == digest(fast_column) ||
                         slow_column.target->build == fast_column.target->build);
  if (slow.in_vector_loop < 0.5 || (by_lines && std::ranges::none_of(fast.vector_lines, in_slow))) {
    return Cause::NotVectorised;
  }
  return fast.vector_bits > slow.vector_bits ? Cause::NarrowerVectors : Cause::None;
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
  const ProfiledColumn& slow_column = explanation.columns[gap.slow];
  const ProfiledColumn& fast_column = explanation.columns[gap.fast];
  const bool has_no_scripts = slow_column.profile->sees_inlining;
  if (row.nature != Cause::None && (row.nature != Cause::JavaScript || !has_no_scripts)) {
    return row.nature;
  }
  if (row.parts[gap.slow].ns > least_row_ratio * row.parts[gap.fast].ns) {
    const CodeFacts slow = facts_of(explanation, position, gap.slow);
    const CodeFacts fast = facts_of(explanation, position, gap.fast);
    if (slow.baseline >= 0.5 && fast.baseline < 0.5) {
      return Cause::BaselineTier;
    }
    if (slow.asyncified >= 0.5 && fast.asyncified < 0.5) {
      return Cause::Asyncify;
    }
    if (slow.in_copy >= 0.5 || (slow.has_copy >= 0.5 && fast.in_copy >= least_copy_share)) {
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

/// The time of the standard library's code that has been inlined into the suite's own.
double inlined_standard_ns(const Explanation& explanation, const ProfiledColumn& column) {
  double samples = 0;
  for (std::size_t stack = 0; stack < column.paths.size(); ++stack) {
    const ProfiledStack& each = column.profile->stacks[stack];
    const ProfiledFunction& leaf = column.profile->functions[each.frames.back()];
    if (explanation.rows[column.paths[stack].back()].origin == model::Origin::Own &&
        leaf.origin == model::Origin::Standard && !is_plumbing(leaf)) {
      samples += each.samples;
    }
  }
  return column.ns * samples / column.samples;
}

/// Of the time that a column's samples give to some of its rows.
double variance(const Explanation& explanation, const Finding& finding, std::size_t position) {
  const ProfiledColumn& column = explanation.columns[position];
  double share = 0;
  for (const std::size_t row : finding.rows) {
    share += explanation.rows[row].parts[position].samples / column.samples;
  }
  return column.ns * column.ns * share * (1 - share) / column.samples;
}

}  // namespace

std::vector<Finding> find_causes(const Explanation& explanation, const Gap& gap) {
  std::map<Cause, Finding> candidates;
  for (std::size_t row = 0; row < explanation.rows.size(); ++row) {
    if (const Cause cause = cause_in(explanation, gap, row); cause != Cause::None) {
      candidates.try_emplace(cause, Finding{cause}).first->second.rows.push_back(row);
    }
  }
  const auto ns_in = [&](std::size_t row) { return gap.ns_in(explanation.rows[row]); };
  std::vector<Finding> findings;
  for (auto& [cause, finding] : candidates) {
    double ns = cause == Cause::StandardLibrary
                    ? -inlined_standard_ns(explanation, explanation.columns[gap.fast])
                    : 0;
    for (const std::size_t row : finding.rows) {
      ns += ns_in(row);
    }
    const double chance =
        variance(explanation, finding, gap.slow) + variance(explanation, finding, gap.fast);
    if (ns >= least_gap_share * gap.ns && ns * ns > least_deviations * least_deviations * chance) {
      finding.share = std::min(ns / gap.ns, 1.0);
      std::erase_if(finding.rows, [&](std::size_t row) { return ns_in(row) <= 0; });
      std::ranges::stable_sort(finding.rows, std::greater(), ns_in);
      findings.push_back(finding);
    }
  }
  std::ranges::stable_sort(findings, std::greater(), &Finding::share);
  return findings;
}

}  // namespace twintick::explain
