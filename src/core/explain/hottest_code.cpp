#include "core/explain/hottest_code.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/explain/condense.h"
#include "core/explain/instructions.h"

namespace twintick::explain {
namespace {

using model::CodeKind;
using model::Disassembly;
using model::Instruction;

constexpr std::size_t most_lines = 120;
/// Instructions before and after one with samples, outside a loop that fits.
constexpr std::size_t context_lines = 3;
/// Loops are listed until they have this much of the row.
constexpr double listed_share = 0.9;

/// The called function that has most of a row's samples in a column.
std::optional<std::uint32_t> host_of(const ProfiledColumn& column, std::size_t row) {
  std::map<std::uint32_t, double> samples;
  for_stacks_in(column, column.paths, row, [&](const model::ProfiledStack& stack) {
    if (const auto called = innermost_called(*column.profile, stack.frames)) {
      samples[*called] += stack.samples;
    }
  });
  const auto most = std::ranges::max_element(samples, {}, [](const auto& e) { return e.second; });
  return most == samples.end() ? std::nullopt : std::optional(most->first);
}

/// For each instruction the samples that the row has there, or where that is not known, all.
std::vector<double> samples_in(const ProfiledColumn& column, std::size_t row,
                               const Disassembly& code) {
  std::map<std::uint64_t, double> by_address;
  for_stacks_in(column, column.paths, row, [&](const model::ProfiledStack& stack) {
    if (stack.address != 0 && code.kind != CodeKind::Engine &&
        innermost_called(*column.profile, stack.frames) == code.function) {
      by_address[stack.address] += stack.samples;
    }
  });
  std::vector<double> samples;
  samples.reserve(code.instructions.size());
  const bool placed = !by_address.empty();
  for (const Instruction& instruction : code.instructions) {
    samples.push_back(placed ? by_address[instruction.address] : instruction.samples);
  }
  return samples;
}

/// The innermost loops that the samples fell in, the hottest first. Without samples, the start.
std::set<std::size_t> worth_listing(const Disassembly& code, const std::vector<double>& samples) {
  const std::vector<Loop> loops = loops_of(code);
  std::vector<std::size_t> hottest(samples.size());
  std::iota(hottest.begin(), hottest.end(), 0);
  std::ranges::stable_sort(hottest, std::greater(), [&](std::size_t at) { return samples[at]; });
  const double total = std::accumulate(samples.begin(), samples.end(), 0.0);
  std::set<std::size_t> chosen;
  double listed = 0;
  for (const std::size_t at : hottest) {
    if (chosen.size() >= most_lines || listed > listed_share * total) {
      break;
    }
    Loop span{at - std::min(at, context_lines), std::min(at + context_lines, samples.size() - 1)};
    const auto loop = std::ranges::find_if(loops, [&](Loop each) { return each.has(at); });
    if (loop != loops.end() && chosen.size() + loop->last - loop->first < most_lines) {
      span = *loop;
    }
    const bool is_new = !chosen.contains(at);
    for (std::size_t each = span.first; is_new && each <= span.last; ++each) {
      listed += chosen.insert(each).second ? samples[each] : 0;
    }
  }
  return chosen;
}

double share_per_sample(const ProfiledColumn& column, const Disassembly& code) {
  double in_column = 0;
  for (const model::ProfiledStack& stack : column.profile->stacks) {
    in_column +=
        innermost_called(*column.profile, stack.frames) == code.function ? stack.samples : 0;
  }
  double in_code = 0;
  for (const Instruction& instruction : code.instructions) {
    in_code += instruction.samples;
  }
  // V8's machine code is sampled in a call of its own.
  return (code.kind == CodeKind::Wasm ? 1 : in_column / std::max(in_code, 1.0)) / column.samples;
}

std::vector<Excerpt> excerpts_of(const Explanation& explanation, const ProfiledColumn& column,
                                 std::size_t row) {
  std::vector<Excerpt> excerpts;
  const auto host = host_of(column, row);
  for (const Disassembly& code : column.profile->disassemblies) {
    if (code.function != host) {
      continue;
    }
    const bool is_placed = code.kind != CodeKind::Engine && column.profile->sees_inlining;
    Excerpt& excerpt = excerpts.emplace_back(
        Excerpt{&column, &code,
                is_placed ? explanation.rows[row].name : column.functions[code.function].name,
                share_per_sample(column, code)});
    std::size_t next = 0;
    for (const std::size_t at : worth_listing(code, samples_in(column, row, code))) {
      if (at != next) {
        excerpt.lines.push_back(nullptr);
      }
      excerpt.lines.push_back(&code.instructions[at]);
      next = at + 1;
    }
    if (next != code.instructions.size()) {
      excerpt.lines.push_back(nullptr);
    }
  }
  return excerpts;
}

/// Without excerpts if no column has code of the row.
HottestCode code_of(const Explanation& explanation, std::size_t row) {
  HottestCode hottest{&explanation.rows[row]};
  bool has_code = false;
  for (std::size_t position = 0; position < explanation.columns.size(); ++position) {
    const ProfiledColumn& column = explanation.columns[position];
    if (column.profile == nullptr) {
      continue;
    }
    std::vector<Excerpt> excerpts = excerpts_of(explanation, column, row);
    has_code = has_code || !excerpts.empty();
    if (excerpts.empty()) {
      const auto ns_in = [&](std::size_t each) {
        return explanation.rows[each].parts[position].ns;
      };
      excerpts = excerpts_of(explanation, column, std::ranges::max(explanation.order, {}, ns_in));
    }
    std::ranges::move(excerpts, std::back_inserter(hottest.excerpts));
  }
  return has_code ? hottest : HottestCode{};
}

}  // namespace

std::vector<HottestCode> hottest_code(const Explanation& explanation) {
  std::vector<HottestCode> all;
  const auto add = [&](std::size_t row) {
    if (std::ranges::count(all, &explanation.rows[row], &HottestCode::row) == 0) {
      if (HottestCode code = code_of(explanation, row); !code.excerpts.empty()) {
        all.push_back(std::move(code));
      }
    }
  };
  for (std::size_t at = 0; all.empty() && at < explanation.order.size(); ++at) {
    add(explanation.order[at]);
  }
  for (const Gap& gap : explanation.gaps) {
    if (gap.unexplained) {
      add(*gap.unexplained);
    }
  }
  return all;
}

}  // namespace twintick::explain
