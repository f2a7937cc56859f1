#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "benchmark/detail/builder.h"
#include "twintick/detail/source_file.h"

namespace benchmark {
namespace internal {

using Function = void(State&);

/// Takes ownership. The default arguments are evaluated in the user's file, with its flags.
Benchmark* RegisterBenchmarkInternal(Benchmark* benchmark,
                                     bool optimised = twintick::detail::optimised,
                                     const char* file = twintick::detail::ThisFile::text());
Benchmark* RegisterBenchmarkInternal(std::unique_ptr<Benchmark> benchmark,
                                     bool optimised = twintick::detail::optimised,
                                     const char* file = twintick::detail::ThisFile::text());

template <typename Callable>
class CallableBenchmark : public Benchmark {
 public:
  CallableBenchmark(const std::string& name, Callable callable)
      : Benchmark(name), callable_(std::move(callable)) {}

  void Run(State& state) override { callable_(state); }

 private:
  Callable callable_;
};

using FunctionBenchmark = CallableBenchmark<Function*>;

// Macros that users model on Google Benchmark's call this.
#if __cplusplus >= 201402L
using std::make_unique;
#else
template <typename T, typename... Arguments>
std::unique_ptr<T> make_unique(Arguments&&... arguments) {
  return std::unique_ptr<T>(new T(std::forward<Arguments>(arguments)...));
}
#endif

}  // namespace internal

// These are static, so that each source file answers for its own name and optimisation.
static inline Benchmark* RegisterBenchmark(const std::string& name, internal::Function* function) {
  return internal::RegisterBenchmarkInternal(new internal::FunctionBenchmark(name, function));
}

template <typename Callable>
static Benchmark* RegisterBenchmark(const std::string& name, Callable&& callable) {
  return internal::RegisterBenchmarkInternal(
      new internal::CallableBenchmark<typename std::decay<Callable>::type>(
          name, std::forward<Callable>(callable)));
}

/// The function gets copies of the further arguments after the state.
template <typename Callable, typename First, typename... Rest>
static Benchmark* RegisterBenchmark(const std::string& name, Callable&& callable, First&& first,
                                    Rest&&... rest) {
  return benchmark::RegisterBenchmark(name, [=](State& state) { callable(state, first, rest...); });
}

void ClearRegisteredBenchmarks();

/// One object serves all rows and threads of a benchmark. `SetUp` and `TearDown` run around every
/// call, on every thread.
class Fixture : public Benchmark {
 public:
  Fixture() : Benchmark("") {}

  void Run(State& state) override {
    SetUp(state);
    BenchmarkCase(state);
    TearDown(state);
  }

  virtual void SetUp(State& state) { SetUp(static_cast<const State&>(state)); }
  virtual void SetUp(const State& /*state*/) {}
  virtual void TearDown(State& state) { TearDown(static_cast<const State&>(state)); }
  virtual void TearDown(const State& /*state*/) {}

 protected:
  virtual void BenchmarkCase(State& state) = 0;
};

}  // namespace benchmark
