#include "core/options/output.h"

#include <algorithm>
#include <set>

#include "core/options/explain_hint.h"
#include "core/options/saving.h"
#include "core/report/shards.h"
#include "core/report/text/unicode.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

Output conclude_report(const Invocation& invocation, const model::Results& results) {
  report::Report report = report::render(results, invocation.report);
  if (results.shards && invocation.command == Invocation::Command::Report) {
    report.failed = true;
    report.diagnostics += report::missing_shards(*results.shards) + '\n';
  }
  return {std::move(report.text), std::move(report.diagnostics),
          report.failed ? exit_status::failed : exit_status::fine};
}

void save_as(Disk& disk, const std::string& path, const std::string& format,
             report::Options options, const model::Results& results) {
  options.format = format;
  options.terminal = {};
  if (!path.empty()) {
    save(disk, path, report::render(results, options).text);
  }
}

}  // namespace

std::string list_text(const Invocation& invocation, const std::vector<protocol::Listed>& listed) {
  std::string text;
  std::set<std::string> variants;
  for (const protocol::Listed& entry : listed) {
    if (!invocation.list_variants) {
      text += report::printable(entry.benchmark.name) + '\n';
    } else if (variants.insert(entry.variant).second) {
      text += entry.variant + '\n';
    }
  }
  return text;
}

Extent extent_of(const model::Results& measured) {
  const auto has_rounds = [](const model::Measurement& each) { return !each.rounds.empty(); };
  if (!measured.interrupted) {
    return Extent::Whole;
  }
  return std::ranges::any_of(measured.measurements, has_rounds) ? Extent::Part : Extent::Nothing;
}

Output conclude(const Invocation& invocation, const model::Results& results, Extent extent) {
  Output output =
      invocation.conclude ? invocation.conclude(results) : conclude_report(invocation, results);
  if (extent != Extent::Whole) {
    output.status = exit_status::interrupted;
  }
  output.hint = explain_hint(invocation, results);
  return output;
}

Output save_and_conclude(Disk& disk, const Invocation& invocation, const model::Results& results,
                         Extent extent) {
  Output output = conclude(invocation, results, extent);
  if (extent == Extent::Nothing) {
    const bool saving = !invocation.out.empty() || !invocation.report_out.empty();
    output.diagnostics += saving ? "Nothing was measured, so nothing is saved.\n" : "";
    return output;
  }
  try {
    save_as(disk, invocation.out, "json", invocation.report, results);
    output.saved = !invocation.out.empty();
    save_as(disk, invocation.report_out, invocation.report_out_format, invocation.report, results);
  } catch (const model::InputError& error) {
    output.refusal = report::printable(error.what());
  }
  return output;
}

}  // namespace twintick::options
