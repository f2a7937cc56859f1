#include "core/options/explain_hint.h"

#include <algorithm>
#include <optional>

#include "core/analysis/analysis.h"
#include "core/explain/names.h"
#include "core/report/text/command_words.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::options {
namespace {

/// Identical code differs by less.
constexpr double least_ratio = 1.05;

struct WorstRow {
  std::string benchmark;
  std::vector<std::string> targets;
  double ratio = 0;
};

std::string target_behind(const model::Target& target) {
  return target.runs_on.empty() ? target.name : target.runs_on;
}

/// A benchmark or a program that gives its own times has no loop to sample, and Bun no profiler.
bool can_be_profiled(const analysis::Analysis& analysis, const analysis::Cell& cell) {
  const model::RowKind kind = analysis.results->benchmarks[cell.row].kind;
  return cell.summary && !cell.measurement->rounds.front().manual_time &&
         kind != model::RowKind::Printed && !model::is_of_start_up(kind) &&
         analysis.results->targets[cell.column].environment.engine != "Bun";
}

bool is_slower(const analysis::Ratio& ratio) {
  return ratio.value >= least_ratio && (!ratio.interval || ratio.interval->low > 1);
}

std::optional<WorstRow> worst_row(const model::Results& results) {
  const auto baseline = std::ranges::find(results.targets, results.baseline, &model::Target::name);
  const analysis::Analysis analysis = analysis::analyse(
      results, baseline == results.targets.end() ? 0 : baseline - results.targets.begin(),
      results.relative_to);
  if (results.comparison) {
    // They are in order, the worst first.
    for (const analysis::Change& change : analysis.changes) {
      const bool in_doubt = change.verdict == analysis::Verdict::Inconclusive && change.ratio &&
                            change.ratio->value > 1 + change.margin;
      if ((change.verdict == analysis::Verdict::Regressed || in_doubt) &&
          can_be_profiled(analysis, analysis.new_cell(change))) {
        return WorstRow{results.benchmarks[change.benchmark].name,
                        {results.comparison->sides[change.sides].target}};
      }
    }
    return std::nullopt;
  }
  std::optional<WorstRow> worst;
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      const auto& ratio = analysis.cells(row, column).ratio;
      const std::size_t base = results.relative_to.empty() ? analysis.baseline : column;
      if (ratio && is_slower(*ratio) && (!worst || ratio->value > worst->ratio) &&
          can_be_profiled(analysis, analysis.cells(row, column)) &&
          can_be_profiled(analysis, analysis.cells(row, base))) {
        worst = {results.benchmarks[row].name,
                 {target_behind(results.targets[base]), target_behind(results.targets[column])},
                 ratio->value};
      }
    }
  }
  return worst;
}

}  // namespace

void add_for_explain(std::vector<std::string>& words, const Flag& flag, const std::string& value) {
  if (!explain::matches_any(flag.names,
                            "--targets --build --baseline -D --suite --data --env --threads --arg "
                            "--native-define --wasm-define --preset --relative-to "
                            "--program --make --stdin --times --checksum "
                            "--native-flags --wasm-flags --memory --timeout --clock --config")) {
    return;
  }
  if (flag.kind == Flag::Kind::Switch) {
    words.push_back(value == "true" ? flag.names : flag.names + '=' + value);
  } else if (flag.names == "-D") {
    words.push_back(flag.names + value);
  } else if (value.starts_with('-')) {
    words.push_back(flag.names + '=' + value);
  } else {
    words.insert(words.end(), {flag.names, value});
  }
}

std::vector<std::string> explain_arguments(const Invocation& invocation, const Invocation& as_typed,
                                           const std::vector<std::string>& options) {
  const bool comparing =
      invocation.command == Invocation::Command::Compare && invocation.builds.empty();
  if (!comparing && (invocation.command != Invocation::Command::Run || invocation.watch)) {
    return {};
  }
  std::vector<std::string> words{"explain"};
  if (comparing && invocation.base.empty()) {
    words.insert(words.end(), {invocation.inputs.at(1), "--old", invocation.inputs.at(0)});
  } else {
    words.insert(words.end(), as_typed.inputs.begin(), as_typed.inputs.end());
  }
  if (!invocation.base.empty()) {
    words.insert(words.end(), {"--base", invocation.base});
  }
  words.insert(words.end(), options.begin(), options.end());
  if (!as_typed.compiler_flags.empty()) {
    words.emplace_back("--");
    words.insert(words.end(), as_typed.compiler_flags.begin(), as_typed.compiler_flags.end());
  }
  return words;
}

std::string explain_hint(const Invocation& invocation, const model::Results& results) {
  const bool remote = std::ranges::any_of(invocation.targets, [](const std::string& list) {
    return list.find("webdriver:") != std::string::npos;
  });
  const auto worst = invocation.as_explain.empty() || remote || results.interrupted
                         ? std::nullopt
                         : worst_row(results);
  if (!worst) {
    return "";
  }
  std::vector<std::string> chosen{"--filter", report::exact_pattern(worst->benchmark)};
  if (invocation.targets.empty()) {
    std::vector<std::string> targets = worst->targets;
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
    chosen.insert(chosen.end(), {"--targets", report::joined(targets, ",")});
  }
  std::vector<std::string> words = invocation.as_explain;
  words.insert(std::ranges::find(words, "--"), chosen.begin(), chosen.end());
  std::ranges::transform(words, words.begin(), report::shell_word);
  return report::printable(
      text::format("To explain the worst row: twintick {}", report::joined(words, " ")));
}

}  // namespace twintick::options
