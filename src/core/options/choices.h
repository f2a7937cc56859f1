#pragma once

#include <vector>

#include "core/options/invocation.h"

namespace twintick::options {

/// Completes the command line's choices from the settings file, leads their paths to one folder,
/// and stores them in `invocation`, which their flags refer to. `known` is as for `apply_settings`.
/// Returns whether all the inputs are sources.
bool take_choices(const Host& host, const Flags& known, std::vector<Choice> choices,
                  const Invocation& typed, Invocation& invocation);

}  // namespace twintick::options
