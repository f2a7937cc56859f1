#include "core/options/output.h"

#include <set>

#include "core/analysis/analysis.h"
#include "core/report/unicode.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::app {
namespace {

/// The output lines are fixed, so warnings go to standard error. A classic run has no warm-up and
/// sets its own counts, which leaves the warnings that are about the machine and the build.
std::string classic_warnings(const model::Results& results) {
  using analysis::Warning;
  std::set<Warning> warnings;
  for (const analysis::Cell& cell : analysis::analyse(results, 0).cells) {
    warnings.insert(cell.warnings.begin(), cell.warnings.end());
  }
  std::string text;
  for (const Warning warning :
       {Warning::CoarseClock, Warning::Unoptimised, Warning::BusyMachine, Warning::TabHidden}) {
    if (warnings.contains(warning)) {
      const analysis::WarningText about = analysis::describe(warning);
      text += text::format("warning ({}): {} {}\n", about.id, about.message, about.remedy);
    }
  }
  return text;
}

Output conclude_classic(const Invocation& invocation, const model::Results& results) {
  for (const model::Measurement& measurement : results.measurements) {
    if (measurement.status == model::Status::Skipped) {
      throw model::InputError(measurement.message);
    }
    if (measurement.status == model::Status::Error) {
      return {"", report::printable(measurement.benchmark + ": " + measurement.message) + '\n',
              exit_status::failed};
    }
  }
  if (results.interrupted) {
    return {"", "", exit_status::interrupted};
  }
  return {invocation.classic_text(results), classic_warnings(results)};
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

Output conclude(const Invocation& invocation, const model::Results& results) {
  if (invocation.command == Invocation::Command::Classic) {
    return conclude_classic(invocation, results);
  }
  report::Report report = report::render(results, invocation.report);
  // Reading the results of an interrupted run is not itself an interruption.
  const bool interrupted = results.interrupted && invocation.command == Invocation::Command::Run;
  const int status = report.failed ? exit_status::failed : exit_status::fine;
  return {std::move(report.text), "", interrupted ? exit_status::interrupted : status};
}

}  // namespace twintick::app
