#include "core/report/text/markdown.h"

#include "core/report/formats/formats.h"

namespace twintick::report {

std::string write_markdown(const analysis::Analysis& analysis, const Style& style) {
  return lay_out_as_markdown(report_sections(analysis, style.scale));
}

}  // namespace twintick::report
