#pragma once

#include "twintick/detail/source_file.h"

// Which Google Benchmark a program was written for. From 1.9 on, the time of a threaded row is that
// of one thread's iteration. A program either states its version, as 10905 for 1.9.5, or shows it
// by using something that older ones lack.

namespace twintick {
namespace gbench {

/// Both hold for the whole program, and a statement overrules the evidence. They return true.
bool state_version(int version);
bool show_version_1_9();

/// For inline functions: this counts only in a program that instantiates them.
template <typename Dependent>
struct Since1_9 {
  static const bool shown;

  static void show() { static_cast<void>(&shown); }
};

template <typename Dependent>
const bool Since1_9<Dependent>::shown = show_version_1_9();

#ifdef TWINTICK_GBENCH_VERSION
[[gnu::unused]] static const bool version_stated = state_version(TWINTICK_GBENCH_VERSION);
#endif

}  // namespace gbench
}  // namespace twintick

/// For namespace scope.
#define TWINTICK_GBENCH_SINCE_1_9                                                 \
  [[gnu::unused]] static const bool TWINTICK_DETAIL_UNIQUE(twintick_since_1_9_) = \
      ::twintick::gbench::show_version_1_9();
