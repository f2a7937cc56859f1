#pragma once

#include <string>

#include "core/analysis/analysis.h"
#include "core/report/report.h"
#include "core/report/text/numbers.h"

// One function, and one file, per format. report.cpp has their table.

namespace twintick::report {

struct Style {
  Scale scale;
  bool verbose = false;
  Terminal terminal;
};

std::string write_table(const analysis::Analysis& analysis, const Style& style);
std::string write_percentiles(const analysis::Analysis& analysis, const Style& style);
std::string write_csv(const analysis::Analysis& analysis, const Style& style);
std::string write_markdown(const analysis::Analysis& analysis, const Style& style);
std::string write_json(const analysis::Analysis& analysis, const Style& style);
std::string write_gbench(const analysis::Analysis& analysis, const Style& style);
std::string write_speedscope(const analysis::Analysis& analysis, const Style& style);
std::string write_change(const analysis::Analysis& analysis, const Style& style);
std::string write_view(const analysis::Analysis& analysis, const Style& style);

}  // namespace twintick::report
