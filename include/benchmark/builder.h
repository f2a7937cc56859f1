#pragma once

#include "benchmark/benchmark.h"
