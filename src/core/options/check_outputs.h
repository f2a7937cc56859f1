#pragma once

#include <string>
#include <vector>

#include "core/options/disk.h"
#include "core/options/invocation.h"

namespace twintick::options {

/// Before measuring, refuses a file to save that cannot be written, or that is an input by any
/// path. `further_inputs` are the files and bundles that the host knows of, beside those on the
/// command line. Throws model::InputError.
void check_outputs(Disk& disk, const Invocation& invocation,
                   const std::vector<std::string>& further_inputs);

}  // namespace twintick::options
