#pragma once

#include "model/profile.h"

namespace twintick::explain {

/// Makes what a host has seen into what the results keep: without the runner, with short names and
/// no folders, and with what each function is and what its code shows.
model::Profile condense(model::Profile seen, bool keep_disassemblies);

/// The position of the innermost function of a stack that is not inlined.
std::optional<std::uint32_t> innermost_called(const model::Profile& profile,
                                              const std::vector<std::uint32_t>& frames);

/// The innermost of the suite's own functions in a stack, whose line the stack has; or null.
const model::ProfiledFunction* innermost_own(const std::vector<model::ProfiledFunction>& functions,
                                             const std::vector<std::uint32_t>& frames);

/// The frames through which `std::function` calls.
bool is_plumbing(const model::ProfiledFunction& function);

}  // namespace twintick::explain
