#pragma once

// Each of the headers that Google Benchmark split its one into gives the whole interface. They came
// after version 1.9.5, so a file that includes one was written for that or a later one.

#define TWINTICK_GBENCH_SPLIT_HEADERS

#include "benchmark/benchmark.h"

TWINTICK_GBENCH_SINCE_1_9
