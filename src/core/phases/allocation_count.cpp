#include "core/phases/allocation_count.h"

#include <algorithm>
#include <cmath>

#include "model/memory.h"

namespace twintick::phases {
namespace {

/// Few and far apart, so that separate runs mostly choose alike.
std::uint64_t iterations_to_count(double iteration_ns) {
  return iteration_ns < 20e3 ? 1024 : iteration_ns < 1e6 ? 32 : 1;
}

/// Repeats show whether the figure is exact.
int pairs_to_count(double iteration_ns) {
  return iteration_ns < 100e6 ? 3 : 1;
}

const model::Counter* find_counter(const model::Round& round, std::string_view name) {
  const auto found = std::ranges::find_if(round.counters, [&](const model::Counter& counter) {
    return !counter.instrument.empty() && counter.name == name;
  });
  return found == round.counters.end() ? nullptr : &*found;
}

}  // namespace

AllocationCount::AllocationCount(double iteration_ns, std::uint32_t threads, bool called_once)
    : threads_(threads) {
  const std::uint64_t iterations = called_once ? 1 : iterations_to_count(iteration_ns);
  calls_ = {iterations};
  for (int pair = 0; !called_once && pair < pairs_to_count(iteration_ns); ++pair) {
    calls_.insert(calls_.end(), {iterations, 2 * iterations});
  }
}

model::Procedure AllocationCount::next_call() const {
  model::Procedure procedure;
  procedure.iterations = calls_.at(calls_made_);
  procedure.samples = 1;
  procedure.raw = true;
  procedure.allocations = true;
  return procedure;
}

void AllocationCount::give_up(const std::string& reason) {
  result_ = {.reason = reason};
  calls_made_ = calls_.size();
}

void AllocationCount::accept(const protocol::Reply& reply) {
  if (reply.status != model::Status::Ok) {
    return give_up("the call that counts them ended early: " + reply.message);
  }
  if (!reply.done) {
    return;
  }
  const model::Counter* const count = find_counter(reply.round, model::allocations_counter);
  const model::Counter* const bytes = find_counter(reply.round, model::allocated_bytes_counter);
  if (count == nullptr || reply.round.samples.empty()) {
    return give_up("this target cannot count them");
  }
  if (!count->value || bytes == nullptr || !bytes->value) {
    return give_up(count->reason);
  }
  const model::Sample& call = reply.round.samples.front();
  if (threads_ > 1 && call.pauses > 0) {
    return give_up("with several threads, they cannot be told from those of its pauses");
  }
  const auto iterations = static_cast<double>(call.iterations);
  const Totals totals{iterations, std::round(*count->value * iterations),
                      std::round(*bytes->value * iterations)};
  if (++calls_made_ % 2 == 0) {
    shorter_ = totals;
  } else if (calls_made_ > 1 || done()) {
    add_figure(totals);
  }
}

void AllocationCount::add_figure(const Totals& longer) {
  // Not so if the benchmark fixes its count, or if earlier calls have left it less to do.
  const bool grew = longer.iterations > shorter_.iterations && longer.count >= shorter_.count &&
                    longer.bytes >= shorter_.bytes;
  const Totals base = grew ? shorter_ : Totals{};
  const double iterations = longer.iterations - base.iterations;
  result_.iterations = static_cast<std::uint64_t>(iterations);
  result_.counts.push_back((longer.count - base.count) / iterations);
  result_.bytes.push_back((longer.bytes - base.bytes) / iterations);
}

}  // namespace twintick::phases
