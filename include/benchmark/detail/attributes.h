#pragma once

// Not meant for users, but common in their code.

#define BENCHMARK_HAS_CXX11
#define BENCHMARK_OVERRIDE override
#define BENCHMARK_UNUSED __attribute__((unused))
#define BENCHMARK_ALWAYS_INLINE __attribute__((always_inline))
#define BENCHMARK_DEPRECATED_MSG(text) __attribute__((deprecated(text)))
#define BENCHMARK_BUILTIN_EXPECT(value, likely) __builtin_expect(value, likely)
#define BENCHMARK_UNREACHABLE() __builtin_unreachable()

#ifdef __clang__
#define BENCHMARK_DONT_OPTIMIZE __attribute__((optnone))
#else
#define BENCHMARK_DONT_OPTIMIZE __attribute__((optimize("O0")))
#endif

#define BENCHMARK_DISALLOW_COPY_AND_ASSIGN(Class) \
  Class(const Class&) = delete;                   \
  Class& operator=(const Class&) = delete

#define TWINTICK_GBENCH_PRAGMA(words) _Pragma(#words)
#define BENCHMARK_DISABLE_DEPRECATED_WARNING  \
  TWINTICK_GBENCH_PRAGMA(GCC diagnostic push) \
  TWINTICK_GBENCH_PRAGMA(GCC diagnostic ignored "-Wdeprecated-declarations")
#define BENCHMARK_RESTORE_DEPRECATED_WARNING TWINTICK_GBENCH_PRAGMA(GCC diagnostic pop)
