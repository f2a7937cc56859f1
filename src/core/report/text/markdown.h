#pragma once

#include <string>
#include <vector>

#include "core/report/sections/sections.h"

namespace twintick::report {

/// For a comment on a pull request. Sections that are not essential come last, folded.
std::string lay_out_as_markdown(const std::vector<Section>& sections);

}  // namespace twintick::report
