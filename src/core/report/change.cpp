#include "core/report/formats.h"
#include "core/report/sections.h"

namespace twintick::report {

/// It follows a whole report, which has given the targets and the warnings.
std::string write_change(const analysis::Analysis& analysis, const Scale& /*scale*/) {
  Section section = verdicts_section(analysis);
  section.title = "Change against the run before";
  section.items = {{"The runs are not paired; confirm a small change with twintick compare."}};
  Table& table = section.tables.at(0);
  table.columns.resize(verdict_columns_to_change);
  for (Row& row : table.rows) {
    row.resize(verdict_columns_to_change);
  }
  return lay_out_for_terminal({section});
}

}  // namespace twintick::report
