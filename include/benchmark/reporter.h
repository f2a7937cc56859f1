#pragma once

// Google Benchmark's has this too, and reporters rely on it.
#include <iostream>

#include "benchmark/detail/split_header.h"
