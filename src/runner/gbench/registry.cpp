#include "runner/gbench/registry.h"

#include "benchmark/registration.h"
#include "runner/gbench/counter_totals.h"
#include "runner/gbench/family.h"

namespace twintick::gbench {
namespace {

using Builder = std::shared_ptr<benchmark::Benchmark>;

/// What the functions of one row share.
class Instance {
 public:
  Instance(Builder builder, Arguments arguments)
      : builder_(std::move(builder)),
        family_(Family::of(*builder_)),
        arguments_(std::move(arguments)) {}

  void set_up(State& call) const {
    if (!family_.fault.empty()) {
      call.fail(family_.fault);
    } else if (family_.setup) {
      family_.setup(benchmark::State(call, family_.name, arguments_));
    }
  }

  void run(State& call) {
    benchmark::State state(call, family_.name, arguments_);
    builder_->Run(state);
    totals_.add(state);
  }

  void tear_down(State& call) {
    totals_.report_to(call);
    if (family_.fault.empty() && family_.teardown) {
      family_.teardown(benchmark::State(call, family_.name, arguments_));
    }
  }

 private:
  Builder builder_;
  const Family& family_;
  Arguments arguments_;
  CounterTotals totals_;
};

void apply_settings(const Family& family, Benchmark& row) {
  if (const auto unit = family.unit ? family.unit : default_unit()) {
    row.unit(benchmark::GetTimeUnitString(*unit));
  }
  if (family.iterations) {
    row.iterations(static_cast<std::uint64_t>(*family.iterations));
  }
  if (family.min_seconds != 0) {
    row.min_time(family.min_seconds);
  }
  if (family.repetitions) {
    row.rounds(*family.repetitions);
  }
  if (family.manual_time) {
    row.manual_time();
  }
}

void add_row(const Builder& builder, const Family::Row& row) {
  const Family& family = Family::of(*builder);
  const auto instance = std::make_shared<Instance>(builder, row.arguments);
  Benchmark& added =
      add(
          row.name, [instance](State& call) { instance->run(call); }, family.optimised)
          .setup([instance](State& call) { instance->set_up(call); })
          .teardown([instance](State& call) { instance->tear_down(call); })
          .threads(row.threads);
  if (family.fault.empty()) {
    apply_settings(family, added);
  }
}

/// Builders are changed after they are registered, so they become rows as late as possible.
struct Registry {
  Registry() {
    detail::before_listing([this] { expand(); });
  }

  void expand() {
    for (const Builder& builder : builders) {
      for (const Family::Row& row : Family::of(*builder).rows()) {
        if (!row.name.starts_with("DISABLED_") && (!wanted || wanted(row.name))) {
          add_row(builder, row);
          ++listed;
        }
      }
    }
  }

  std::vector<Builder> builders;
  std::function<bool(const std::string&)> wanted;
  std::size_t listed = 0;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

}  // namespace

void select_rows(std::function<bool(const std::string&)> wanted) {
  registry().wanted = std::move(wanted);
}

std::size_t listed_rows() {
  return registry().listed;
}

}  // namespace twintick::gbench

namespace benchmark {

Benchmark* internal::RegisterBenchmarkInternal(std::unique_ptr<Benchmark> benchmark,
                                               bool optimised) {
  twintick::gbench::Family::of(*benchmark).optimised = optimised;
  return twintick::gbench::registry().builders.emplace_back(std::move(benchmark)).get();
}

Benchmark* internal::RegisterBenchmarkInternal(Benchmark* benchmark, bool optimised) {
  return RegisterBenchmarkInternal(std::unique_ptr<Benchmark>(benchmark), optimised);
}

void ClearRegisteredBenchmarks() {
  twintick::gbench::registry().builders.clear();
}

void Fixture::Run(State& state) {
  SetUp(state);
  BenchmarkCase(state);
  TearDown(state);
}

}  // namespace benchmark
