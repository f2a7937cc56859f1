#pragma once

#include <string>
#include <vector>

#include "core/report/report.h"
#include "core/report/sections/sections.h"

namespace twintick::report {

/// Aligned text. A table that is too wide takes one of its narrower forms, and then goes on in
/// further blocks; names and sentences wrap, and no figure is ever cut.
std::string lay_out_for_terminal(const std::vector<Section>& sections, const Terminal& terminal);

}  // namespace twintick::report
