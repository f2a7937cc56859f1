#pragma once

#include "benchmark/detail/split_header.h"
