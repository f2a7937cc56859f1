#include "core/explain/different_code.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/explain/condense.h"
#include "core/explain/identity.h"
#include "core/explain/rows.h"
#include "text/format.h"

namespace twintick::explain {
namespace {

using model::ProfiledFunction;

/// Compilers fold small functions into their neighbours, each in its own way, so code that only one
/// column runs must have this much of that column.
constexpr double least_column_share = 0.3;
/// The same holds of lines, whose share is of their row.
constexpr double least_row_share = 0.6;
/// Of the hottest line's samples. A stray one would stretch the range of lines that is named.
constexpr double least_line_share = 0.05;

/// The suite's own rows that only one of two columns runs.
struct OwnRows {
  /// The largest first.
  std::vector<std::size_t> rows;
  /// Of its column: all of them, those of which the other's hot code has no trace, and those among
  /// these that are called.
  double share = 0;
  double absent_share = 0;
  double called_share = 0;
};

OwnRows rows_only_in(const Explanation& explanation, const Side& side, const Side& against) {
  const ProfiledColumn& column = explanation.columns[side.column];
  const ProfiledColumn& other = explanation.columns[against.column];
  const std::vector<bool> passed = rows_passed(explanation, other);
  OwnRows own;
  for (std::size_t row = 0; row < explanation.rows.size(); ++row) {
    const auto function =
        std::ranges::find(column.functions, explanation.rows[row].name, &ProfiledFunction::name);
    if (passed[row] || side.ns[row] <= 0 || function == column.functions.end() ||
        function->origin != model::Origin::Own || function->file.empty()) {
      continue;
    }
    const bool absent = std::ranges::none_of(other.functions, [&](const ProfiledFunction& each) {
      return each.name == function->name || at_same_place(each, *function);
    });
    const double share = side.ns[row] / column.ns;
    own.rows.push_back(row);
    own.share += share;
    own.absent_share += absent ? share : 0;
    own.called_share += absent && !function->inlined ? share : 0;
  }
  std::ranges::stable_sort(own.rows, std::greater(), [&](std::size_t row) { return side.ns[row]; });
  return own;
}

/// "lines 3 to 7" if most of the row lies on lines for which the other has no code; else empty.
std::string lines_only_in(const Explanation& explanation, std::size_t row, const Side& side,
                          const Side& against) {
  std::set<std::uint32_t> with_code;
  for (const ProfiledFunction& function : explanation.columns[against.column].functions) {
    if (function.name == explanation.rows[row].name) {
      with_code.insert(function.code_lines.begin(), function.code_lines.end());
    }
  }
  const ProfiledColumn& column = explanation.columns[side.column];
  std::map<std::uint32_t, double> lines;
  double samples = 0;
  for_stacks_in(column, side.paths, row, [&](const model::ProfiledStack& stack) {
    const ProfiledFunction* const own = innermost_own(column.functions, stack.frames);
    const bool is_rows = own != nullptr && own->name == explanation.rows[row].name;
    if (is_rows && stack.line != 0 && !with_code.contains(stack.line)) {
      lines[stack.line] += stack.samples;
      samples += stack.samples;
    }
  });
  if (with_code.empty() || side.ns[row] < least_column_share * column.ns ||
      samples < least_row_share * explanation.rows[row].parts[side.column].samples) {
    return "";
  }
  const auto samples_of = [](const auto& line) { return line.second; };
  const double most = std::ranges::max_element(lines, {}, samples_of)->second;
  std::erase_if(lines, [&](const auto& line) { return line.second < least_line_share * most; });
  const std::uint32_t first = lines.begin()->first;
  const std::uint32_t last = lines.rbegin()->first;
  return first == last ? text::format("line {}", first)
                       : text::format("lines {} to {}", first, last);
}

std::string described(const FunctionRow& row) {
  return text::format("{} ({})", row.name, place_text(row.file, row.line));
}

}  // namespace

Finding find_different_code(const Explanation& explanation, const Gap& gap) {
  const ProfiledColumn& slow = explanation.columns[gap.slow.column];
  const ProfiledColumn& fast = explanation.columns[gap.fast.column];
  Finding finding{model::Cause::DifferentCode};
  if (!slow.profile->sees_inlining || !fast.profile->sees_inlining ||
      slow.is_reference != fast.is_reference || slow.target->build != fast.target->build ||
      slow.is_native() == fast.is_native()) {
    return finding;
  }
  const OwnRows in_slow = rows_only_in(explanation, gap.slow, gap.fast);
  const OwnRows in_fast = rows_only_in(explanation, gap.fast, gap.slow);
  if (std::min(in_slow.share, in_fast.share) >= least_column_share &&
      std::max(in_slow.absent_share, in_fast.absent_share) >= least_column_share) {
    finding.rows = in_slow.rows;
    finding.rows.insert(finding.rows.end(), in_fast.rows.begin(), in_fast.rows.end());
    finding.evidence = text::format("{} runs {}, where {} runs {}.", slow.name,
                                    described(explanation.rows[in_slow.rows.front()]), fast.name,
                                    described(explanation.rows[in_fast.rows.front()]));
  } else if (in_slow.called_share >= least_column_share) {
    finding.rows = in_slow.rows;
    finding.evidence = text::format("{} runs {}, and {} does not.", slow.name,
                                    described(explanation.rows[in_slow.rows.front()]), fast.name);
  }
  for (std::size_t row = 0; finding.rows.empty() && row < explanation.rows.size(); ++row) {
    const std::string slow_lines = lines_only_in(explanation, row, gap.slow, gap.fast);
    const std::string fast_lines = lines_only_in(explanation, row, gap.fast, gap.slow);
    if (!slow_lines.empty() && !fast_lines.empty()) {
      finding.rows = {row};
      finding.evidence =
          text::format("In {}, {} runs {} and {} runs {}. Neither has code for the other's.",
                       explanation.rows[row].file, slow.name, slow_lines, fast.name, fast_lines);
    }
  }
  return finding;
}

}  // namespace twintick::explain
