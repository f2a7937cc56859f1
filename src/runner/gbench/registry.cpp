#include "runner/gbench/registry.h"

#include <atomic>
#include <cmath>
#include <list>
#include <utility>

#include "benchmark/detail/registration.h"
#include "model/results.h"
#include "runner/api/registry.h"
#include "runner/gbench/counter_totals.h"
#include "runner/gbench/family.h"
#include "runner/gbench/version.h"

namespace twintick::gbench {
namespace {

/// What the functions of one row share.
class Instance {
 public:
  Instance(benchmark::Benchmark& builder, const Arguments& arguments)
      : builder_(builder), family_(Family::of(builder)), arguments_(arguments) {}

  /// One of the functions below, as the API takes it.
  auto bound(void (Instance::*function)(State&)) {
    return [this, function](State& call) { (this->*function)(call); };
  }

  void set_up(State& call) {
    if (!family_.fault.empty()) {
      call.fail(family_.fault);
    } else if (family_.setup) {
      family_.setup(benchmark::State(call, family_.name, arguments_));
    }
  }

  void run(State& call) {
    benchmark::State state(call, family_.name, arguments_);
    builder_.Run(state);
    totals_.add(state);
    problem_size_ += state.complexity_length_n();
  }

  void tear_down(State& call) {
    totals_.report_to(call);
    if (const auto size = problem_size_.exchange(0);
        size > 0 && family_.curve != benchmark::oNone) {
      call.problem_size(static_cast<double>(size),
                        family_.own_curve != nullptr ? family_.own_curve(size) : NAN);
    }
    if (family_.fault.empty() && family_.teardown) {
      family_.teardown(benchmark::State(call, family_.name, arguments_));
    }
  }

 private:
  benchmark::Benchmark& builder_;
  const Family& family_;
  Arguments arguments_;
  CounterTotals totals_;
  /// The sum over the threads, as in Google Benchmark.
  std::atomic<benchmark::ComplexityN> problem_size_{0};
};

void apply_settings(const Family& family, Benchmark& row) {
  if (const auto unit = family.unit ? family.unit : default_unit()) {
    row.unit(benchmark::GetTimeUnitString(*unit));
  }
  if (family.iterations) {
    row.iterations(static_cast<std::uint64_t>(*family.iterations));
  }
  if (family.min_seconds != 0) {
    definition_to_change(row).min_row_seconds = family.min_seconds;
  }
  if (family.repetitions) {
    row.rounds(*family.repetitions);
  }
  if (family.manual_time) {
    row.manual_time();
  }
}

/// Builders are changed after they are registered, so they become rows as late as possible.
struct Registry {
  Registry() { expand_when_listed(); }

  static void expand_when_listed();

  void expand() {
    for (const auto& builder : builders) {
      Family::of(*builder).for_each_row(
          [&](const std::string& suffix, const Arguments& arguments, int threads) {
            add_row(*builder, suffix, arguments, threads);
          });
    }
  }

  void add_row(benchmark::Benchmark& builder, const std::string& suffix, const Arguments& arguments,
               int threads) {
    const Family& family = Family::of(builder);
    const std::string name = family.name_with(arguments) + suffix;
    const bool passes = !filter.passes || filter.passes(name);
    if (name.starts_with("DISABLED_") || (!passes && !filter.is_default)) {
      return;
    }
    rows_passed += passes ? 1 : 0;
    Instance& instance = instances.emplace_back(builder, arguments);
    Benchmark& row = add(name, instance.bound(&Instance::run), family.optimised)
                         .listing(passes ? Listing::Default : Listing::Sweep)
                         .setup(instance.bound(&Instance::set_up))
                         .teardown(instance.bound(&Instance::tear_down));
    Definition& definition = definition_to_change(row);
    definition.file = family.file;
    if (!family.fault.empty()) {
      return;
    }
    apply_settings(family, row.threads(threads));
    if (threads > 1) {
      definition.thread_rule =
          written_for_1_9() ? model::ThreadRule::PerThread : model::ThreadRule::AllThreads;
    }
    if (family.add_curve != nullptr) {
      family.add_curve(family, suffix, definition);
    }
    if (family.add_thread_runner) {
      family.add_thread_runner(definition);
    }
  }

  std::list<std::unique_ptr<benchmark::Benchmark>> builders;
  std::list<Instance> instances;
  Filter filter;
  std::size_t rows_passed = 0;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

void Registry::expand_when_listed() {
  api::before_listing([] { registry().expand(); });
}

}  // namespace

void begin_pass(Filter filter) {
  registry().filter = std::move(filter);
  api::pass().may_have_more = true;
}

std::size_t end_pass() {
  api::end_pass();
  registry().instances.clear();
  Registry::expand_when_listed();
  return std::exchange(registry().rows_passed, 0);
}

}  // namespace twintick::gbench

namespace benchmark {

Benchmark* internal::RegisterBenchmarkInternal(std::unique_ptr<Benchmark> benchmark, bool optimised,
                                               const char* file) {
  twintick::gbench::Family& family = twintick::gbench::Family::of(*benchmark);
  family.optimised = optimised;
  family.file = file;
  return twintick::gbench::registry().builders.emplace_back(std::move(benchmark)).get();
}

Benchmark* internal::RegisterBenchmarkInternal(Benchmark* benchmark, bool optimised,
                                               const char* file) {
  return RegisterBenchmarkInternal(std::unique_ptr<Benchmark>(benchmark), optimised, file);
}

void ClearRegisteredBenchmarks() {
  twintick::gbench::registry().builders.clear();
}

}  // namespace benchmark
