#pragma once

#include "benchmark/detail/registration.h"
#include "benchmark/detail/version.h"

// Names are made by `#`, so each macro quotes its arguments at the depth where Google Benchmark's
// does: fixtures' after expansion, all others as they were written.

// Not meant for users, but common in their own macros.
#define BENCHMARK_PRIVATE_CONCAT(a, b, c) TWINTICK_DETAIL_JOIN(TWINTICK_DETAIL_JOIN(a, b), c)
#define BENCHMARK_PRIVATE_UNIQUE_ID TWINTICK_DETAIL_UNIQUE()
#define BENCHMARK_PRIVATE_NAME(...) TWINTICK_DETAIL_UNIQUE(twintick_family_number_)
#define BENCHMARK_PRIVATE_DECLARE(...) \
  [[gnu::unused]] static ::benchmark::Benchmark* const BENCHMARK_PRIVATE_NAME()

#define TWINTICK_GBENCH_ADD(...) \
  BENCHMARK_PRIVATE_DECLARE() = ::benchmark::internal::RegisterBenchmarkInternal(new __VA_ARGS__)
#define TWINTICK_GBENCH_FUNCTION(name, ...) \
  TWINTICK_GBENCH_ADD(::benchmark::internal::FunctionBenchmark(name, __VA_ARGS__))

#define BENCHMARK(...) TWINTICK_GBENCH_FUNCTION(#__VA_ARGS__, __VA_ARGS__)
#define BENCHMARK_NAMED(function, name) \
  TWINTICK_GBENCH_SINCE_1_9 TWINTICK_GBENCH_FUNCTION(#function "/" #name, function)
#define BENCHMARK_WITH_ARG(function, value) BENCHMARK(function)->Arg(value)
#define BENCHMARK_WITH_ARG2(function, first, second) BENCHMARK(function)->ArgPair(first, second)
#define BENCHMARK_WITH_UNIT(function, unit) BENCHMARK(function)->Unit(unit)
#define BENCHMARK_RANGE(function, low, high) BENCHMARK(function)->Range(low, high)
#define BENCHMARK_RANGE2(function, ...) BENCHMARK(function)->RangePair(__VA_ARGS__)

#define BENCHMARK_TEMPLATE(function, ...) \
  TWINTICK_GBENCH_FUNCTION(#function "<" #__VA_ARGS__ ">", function<__VA_ARGS__>)
#define BENCHMARK_TEMPLATE1(function, A) TWINTICK_GBENCH_FUNCTION(#function "<" #A ">", function<A>)
#define BENCHMARK_TEMPLATE2(function, A, B) \
  TWINTICK_GBENCH_FUNCTION(#function "<" #A "," #B ">", function<A, B>)

// The extra arguments are evaluated anew for each call.
#define BENCHMARK_CAPTURE(function, name, ...)                                           \
  TWINTICK_GBENCH_FUNCTION(#function "/" #name, [](::benchmark::State& twintick_state) { \
    function(twintick_state, __VA_ARGS__);                                               \
  })
#define BENCHMARK_TEMPLATE1_CAPTURE(function, A, name, ...) \
  BENCHMARK_CAPTURE(function<A>, name, __VA_ARGS__)
#define BENCHMARK_TEMPLATE2_CAPTURE(function, A, B, name, ...) \
  TWINTICK_GBENCH_FUNCTION(                                    \
      #function "<" #A "," #B ">/" #name,                      \
      [](::benchmark::State& twintick_state) { function<A, B>(twintick_state, __VA_ARGS__); })

// Users befriend this class by name.
#define BENCHMARK_PRIVATE_CONCAT_NAME(Fixture, Method) Fixture##_##Method##_Benchmark
#define TWINTICK_GBENCH_CLASS(Class, name, ...)       \
  class Class : public __VA_ARGS__ {                  \
   public:                                            \
    Class() { this->SetName(name); }                  \
                                                      \
   protected:                                         \
    void BenchmarkCase(::benchmark::State&) override; \
  };
#define TWINTICK_GBENCH_DEFINE(Class, name, ...) \
  TWINTICK_GBENCH_CLASS(Class, name, __VA_ARGS__) void Class::BenchmarkCase
#define TWINTICK_GBENCH_DEFINE_AND_ADD(Class, name, ...) \
  TWINTICK_GBENCH_CLASS(Class, name, __VA_ARGS__)        \
  TWINTICK_GBENCH_ADD(Class());                          \
  void Class::BenchmarkCase

// `how` is one of the two macros above.
#define TWINTICK_GBENCH_F(how, Fixture, Method) \
  how(BENCHMARK_PRIVATE_CONCAT_NAME(Fixture, Method), #Fixture "/" #Method, Fixture)
#define TWINTICK_GBENCH_TEMPLATE_F(how, Fixture, Method, ...)                                 \
  how(BENCHMARK_PRIVATE_CONCAT_NAME(Fixture, Method), #Fixture "<" #__VA_ARGS__ ">/" #Method, \
      Fixture<__VA_ARGS__>)
#define TWINTICK_GBENCH_TEMPLATE2_F(how, Fixture, Method, A, B)                            \
  how(BENCHMARK_PRIVATE_CONCAT_NAME(Fixture, Method), #Fixture "<" #A "," #B ">/" #Method, \
      Fixture<A, B>)

#define BENCHMARK_F(...) TWINTICK_GBENCH_F(TWINTICK_GBENCH_DEFINE_AND_ADD, __VA_ARGS__)
#define BENCHMARK_TEMPLATE_F(...) \
  TWINTICK_GBENCH_TEMPLATE_F(TWINTICK_GBENCH_DEFINE_AND_ADD, __VA_ARGS__)
#define BENCHMARK_TEMPLATE1_F(...) BENCHMARK_TEMPLATE_F(__VA_ARGS__)
#define BENCHMARK_TEMPLATE2_F(...) \
  TWINTICK_GBENCH_TEMPLATE2_F(TWINTICK_GBENCH_DEFINE_AND_ADD, __VA_ARGS__)

#define BENCHMARK_DEFINE_F(...) TWINTICK_GBENCH_F(TWINTICK_GBENCH_DEFINE, __VA_ARGS__)
#define BENCHMARK_TEMPLATE_DEFINE_F(...) \
  TWINTICK_GBENCH_TEMPLATE_F(TWINTICK_GBENCH_DEFINE, __VA_ARGS__)
#define BENCHMARK_TEMPLATE1_DEFINE_F(...) BENCHMARK_TEMPLATE_DEFINE_F(__VA_ARGS__)
#define BENCHMARK_TEMPLATE2_DEFINE_F(...) \
  TWINTICK_GBENCH_TEMPLATE2_F(TWINTICK_GBENCH_DEFINE, __VA_ARGS__)
#define BENCHMARK_REGISTER_F(Fixture, Method) \
  TWINTICK_GBENCH_ADD(BENCHMARK_PRIVATE_CONCAT_NAME(Fixture, Method)())

// One body for several instances of a fixture template. In it, `Base` is the fixture.
#define BENCHMARK_TEMPLATE_METHOD_F(Fixture, Method)                                \
  template <typename... Types>                                                      \
  class BENCHMARK_PRIVATE_CONCAT_NAME(Fixture, Method) : public Fixture<Types...> { \
   protected:                                                                       \
    using Base = Fixture<Types...>;                                                 \
    void BenchmarkCase(::benchmark::State&) override;                               \
  };                                                                                \
  template <typename... Types>                                                      \
  void BENCHMARK_PRIVATE_CONCAT_NAME(Fixture, Method)<Types...>::BenchmarkCase
#define BENCHMARK_TEMPLATE_INSTANTIATE_F(Fixture, Method, ...)                           \
  TWINTICK_GBENCH_SINCE_1_9                                                              \
  TWINTICK_GBENCH_ADD(BENCHMARK_PRIVATE_CONCAT_NAME(Fixture, Method) < __VA_ARGS__ > ()) \
      ->Name(#Fixture "<" #__VA_ARGS__ ">/" #Method)

// A suite needs no `main`, and under wasm it is better off without one, which would have to block.
// Users write it with a semicolon or without, and Clang's -Wextra-semi would find the one idle.
#ifdef __clang__
#define BENCHMARK_MAIN() _Pragma("clang diagnostic ignored \"-Wc++98-compat-extra-semi\"")
#else
#define BENCHMARK_MAIN()
#endif
