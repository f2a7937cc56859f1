#include "core/report/formats/formats.h"
#include "core/report/text/terminal.h"

namespace twintick::report {

/// It follows a whole report, which has given the targets and the warnings.
std::string write_change(const analysis::Analysis& analysis, const Style& style) {
  return lay_out_for_terminal(
      {{"Change against the run before",
        {changes_table(analysis)},
        {{"The runs are not paired; confirm a small change with twintick compare."}}}},
      style.terminal);
}

}  // namespace twintick::report
