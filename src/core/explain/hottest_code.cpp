#include "core/explain/hottest_code.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/explain/condense.h"
#include "core/explain/instructions.h"

namespace twintick::explain {
namespace {

using model::Disassembly;

constexpr std::size_t most_lines = 120;
/// Instructions before and after one with samples.
constexpr std::size_t context_lines = 3;

/// The function that has most of a row's samples in a column.
std::optional<std::uint32_t> host_of(const ProfiledColumn& column, std::size_t row) {
  std::map<std::uint32_t, double> samples;
  for_stacks_in(column, row, [&](const model::ProfiledStack& stack) {
    if (const auto called = innermost_called(*column.profile, stack.frames)) {
      samples[*called] += stack.samples;
    }
  });
  const auto most = std::ranges::max_element(samples, {}, [](const auto& e) { return e.second; });
  return most == samples.end() ? std::nullopt : std::optional(most->first);
}

/// Engines that run the same build show the same wasm, so it is there once.
std::vector<Excerpt> code_of(const Explanation& explanation, std::size_t row) {
  std::vector<Excerpt> excerpts;
  std::set<std::string> builds_shown;
  for (const ProfiledColumn& column : explanation.columns) {
    const auto host = host_of(column, row);
    for (std::size_t i = 0; host && i < column.profile->disassemblies.size(); ++i) {
      const Disassembly& code = column.profile->disassemblies[i];
      if (code.function == *host && (code.kind != model::CodeKind::Wasm ||
                                     builds_shown.insert(column.target->build).second)) {
        excerpts.push_back({&column, &code});
      }
    }
  }
  return excerpts;
}

/// How much each instruction is worth showing: by the samples around it, or, where there are none,
/// by those that other columns have on the source lines of its innermost loop.
std::vector<double> worth_of(const Disassembly& code,
                             const std::map<std::uint32_t, double>& line_samples) {
  const std::vector<model::Instruction>& all = code.instructions;
  std::vector<double> worth(all.size());
  if (code.kind != model::CodeKind::Wasm) {
    for (std::size_t at = 0; at < all.size(); ++at) {
      const std::size_t end = std::min(at + context_lines + 1, all.size());
      for (std::size_t near = at - std::min(at, context_lines); near < end; ++near) {
        worth[near] += all[at].samples;
      }
    }
    return worth;
  }
  for (const Loop loop : loops_of(code)) {
    double sum = 1;
    for (std::size_t at = loop.first; at <= loop.last; ++at) {
      const auto found = line_samples.find(all[at].line);
      sum += found == line_samples.end() ? 0 : found->second;
    }
    for (std::size_t at = loop.first; at <= loop.last; ++at) {
      worth[at] = worth[at] > 0 ? worth[at] : sum / static_cast<double>(loop.last - loop.first + 1);
    }
  }
  return worth;
}

void choose_lines(Excerpt& excerpt, const std::map<std::uint32_t, double>& line_samples) {
  const std::vector<model::Instruction>& all = excerpt.code->instructions;
  const std::vector<double> worth = worth_of(*excerpt.code, line_samples);
  const bool any = std::ranges::any_of(worth, [](double each) { return each > 0; });
  std::vector<std::size_t> chosen;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (worth[at] > 0 || !any || all.size() <= most_lines / 2) {
      chosen.push_back(at);
    }
  }
  std::ranges::stable_sort(chosen, std::greater(), [&](std::size_t at) { return worth[at]; });
  chosen.resize(std::min(chosen.size(), most_lines));
  std::ranges::sort(chosen);
  std::size_t next = 0;
  for (const std::size_t at : chosen) {
    if (at != next) {
      excerpt.lines.push_back(nullptr);
    }
    excerpt.lines.push_back(&all[at]);
    next = at + 1;
  }
  if (next != all.size()) {
    excerpt.lines.push_back(nullptr);
  }
}

}  // namespace

std::optional<HottestCode> hottest_code(const Explanation& explanation) {
  HottestCode hottest;
  double best = 0;
  for (const std::size_t row : explanation.order) {
    std::vector<Excerpt> excerpts = code_of(explanation, row);
    double heat = 0;
    for (const Excerpt& excerpt : excerpts) {
      const auto column = static_cast<std::size_t>(excerpt.column - explanation.columns.data());
      heat += explanation.rows[row].parts[column].samples / excerpt.column->samples;
    }
    // A routine that only one side calls has nothing to stand beside.
    if (const double rank = heat * static_cast<double>(excerpts.size()); rank > best) {
      best = rank;
      hottest = {&explanation.rows[row], std::move(excerpts)};
    }
  }
  std::map<std::uint32_t, double> line_samples;
  for (const Excerpt& excerpt : hottest.excerpts) {
    for (const model::Instruction& instruction : excerpt.code->instructions) {
      line_samples[instruction.line] += instruction.samples;
    }
  }
  for (Excerpt& excerpt : hottest.excerpts) {
    choose_lines(excerpt, line_samples);
  }
  return hottest.row == nullptr ? std::nullopt : std::optional(hottest);
}

}  // namespace twintick::explain
