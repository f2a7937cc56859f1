#include "core/phases/printed_rows.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/phases/invocations.h"
#include "text/format.h"

namespace twintick::phases {
namespace {

using protocol::Listed;
using session::Outcome;

/// The listing has loaded the module, so no invocation is spent on finding this out.
constexpr double guessed_start_up_seconds = 0.25;

bool stands_for_printed(const Listed& listed) {
  return listed.benchmark.kind == model::RowKind::Printed &&
         listed.benchmark.name == listed.program_row;
}

}  // namespace

Steps<Outcome> list_printed(Run& run, std::size_t column, session::Program program,
                            std::vector<Listed>& rows) {
  Outcome failure;
  const std::vector<Listed> declared = std::exchange(rows, {});
  for (Listed listed : declared) {
    if (listed.benchmark.kind == model::RowKind::Phase && !rows.empty()) {
      listed.program_row = rows.back().program_row;
    } else if (model::is_of_program(listed.benchmark.kind) ||
               model::is_of_start_up(listed.benchmark.kind)) {
      listed.program_row = listed.benchmark.name;
    }
    if (!stands_for_printed(listed)) {
      listed.invocation_seconds =
          model::is_of_start_up(listed.benchmark.kind) ? guessed_start_up_seconds : 0;
      rows.push_back(listed);
      continue;
    }
    program.row = listed.program_row;
    session::Entry entry{.program = program};
    const protocol::Request request;
    const Outcome outcome = co_await run.processes.call(column, entry, request);
    co_await run.processes.close(column);
    if (outcome.kind != Outcome::Kind::Ok) {
      rows.push_back(listed);
      failure = outcome;
    } else if (outcome.reply.round.checksum.empty() && !run.plan().list) {
      run.note(text::format("{} has no checksum, since its output holds times.", program.row));
    }
    listed.invocation_seconds = outcome.seconds;
    for (const session::PrintedTime& printed : outcome.printed) {
      listed.benchmark.name = printed_row(program.row, printed);
      rows.push_back(listed);
    }
  }
  co_return failure;
}

void share_printed_rows(std::vector<session::Listing>& listings) {
  std::map<std::string, std::vector<Listed>> printed;
  for (const session::Listing& listing : listings) {
    for (const Listed& listed : listing.benchmarks) {
      std::vector<Listed>& known = printed[listed.program_row];
      const auto is_it = [&](const Listed& each) {
        return each.benchmark.name == listed.benchmark.name;
      };
      if (listed.benchmark.kind == model::RowKind::Printed && !stands_for_printed(listed) &&
          std::ranges::none_of(known, is_it)) {
        known.push_back(listed);
      }
    }
  }
  for (session::Listing& listing : listings) {
    for (const Listed& listed : std::exchange(listing.benchmarks, {})) {
      const std::vector<Listed>& known = printed[listed.program_row];
      if (stands_for_printed(listed) && !known.empty()) {
        listing.benchmarks.insert(listing.benchmarks.end(), known.begin(), known.end());
      } else {
        listing.benchmarks.push_back(listed);
      }
    }
  }
}

}  // namespace twintick::phases
