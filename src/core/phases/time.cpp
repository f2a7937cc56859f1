#include <algorithm>

#include "core/phases/budget.h"
#include "core/phases/rare_work.h"
#include "core/phases/round.h"
#include "core/session/policy.h"

namespace twintick::phases {
namespace {

Steps<> time_row(Round& round, Budget& budget, std::size_t row) {
  budget.forecast();
  if (budget.affords(round, row)) {
    co_await round.measure(row);
  }
  if (round.index() > 0) {
    co_return;
  }
  const bool found = co_await find_rare_work(round.run(), row);
  if (found) {
    co_await round.measure(row);
  }
  round.run().new_rows.push_back(row);
}

}  // namespace

Steps<> time(Run& run) {
  if (run.plan().procedure.quick) {
    run.note(
        "This is a first look (--quick): run without it for intervals, steadier figures, and work "
        "that comes less often than every 0.1 s.");
  }
  Budget budget(run);
  if (auto& comparison = run.results.comparison) {
    comparison->screening_rounds = budget.most_rounds();
    std::vector<model::Benchmark> benchmarks(run.rows());
    std::ranges::transform(run.ledger.rows(), benchmarks.begin(), &protocol::Listed::benchmark);
    session::extend_policy(comparison->policy, run.plan().policy, benchmarks);
  }
  for (std::uint32_t index = 0; index < budget.most_rounds(); ++index) {
    budget.fit(index);
    Round round(run, index, [&](std::size_t row, std::size_t /*column*/) {
      return index < budget.rounds_of(row) ? std::optional(budget.part_of(row, index))
                                           : std::nullopt;
    });
    const std::function each = [&](std::size_t row) { return time_row(round, budget, row); };
    co_await round.for_each_row(each);
  }
}

}  // namespace twintick::phases
