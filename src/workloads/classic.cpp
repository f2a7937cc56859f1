#include "workloads/classic.h"

#include <set>
#include <utility>

#include "core/analysis/analysis.h"
#include "core/options/commands.h"
#include "core/options/output.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::workloads::classic {
namespace {

/// The output lines are fixed, so warnings go to standard error. A classic run has no warm-up and
/// sets its own counts, which leaves the warnings that are about the machine and the build.
std::string warnings_of(const model::Results& results) {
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

options::Output conclude(const Job& job, const model::Results& results) {
  for (const model::Measurement& measurement : results.measurements) {
    if (measurement.status == model::Status::Skipped) {
      throw model::InputError(measurement.message);
    }
    if (measurement.status == model::Status::Error) {
      return {"", report::printable(measurement.benchmark + ": " + measurement.message) + '\n',
              options::exit_status::failed};
    }
  }
  if (results.interrupted) {
    return {};
  }
  return {job.render(results), warnings_of(results)};
}

options::Flag reading(const Flag& flag, Value& value) {
  if (!flag.choices.empty()) {
    return options::choice_flag(flag.names, flag.help, flag.choices,
                                [&value](const std::string& text) {
                                  value = {true, 0, text};
                                });
  }
  return options::number_flag(flag.names, "N", flag.help, {flag.min, flag.max, flag.fractional},
                              [&value](double number) {
                                value = {true, number, ""};
                              });
}

void parse(const Program& program, options::Invocation& invocation, const std::string& name,
           const std::vector<std::string>& arguments) {
  std::vector<Value> values(program.flags.size());
  options::Usage usage{name, program.description, {}, ""};
  for (std::size_t index = 0; index < values.size(); ++index) {
    usage.flags.push_back(reading(program.flags[index], values[index]));
  }
  if (options::read_into(invocation, usage, arguments)) {
    const Job job = program.make_job(values);
    invocation.plan = job.plan;
    invocation.text = job.preamble;
    invocation.ticker = job.ticker;
    invocation.conclude = std::bind_front(conclude, job);
  }
}

}  // namespace

model::Plan raw_plan(std::vector<std::string> names, std::uint32_t samples,
                     std::uint64_t iterations) {
  model::Plan plan;
  plan.names = std::move(names);
  plan.rounds = 1;
  plan.procedure.raw = true;
  plan.procedure.samples = samples;
  plan.procedure.iterations = iterations;
  return plan;
}

bool add(const Program& program) {
  options::front_ends().push_back({program.suite, std::bind_front(parse, program)});
  return true;
}

}  // namespace twintick::workloads::classic
