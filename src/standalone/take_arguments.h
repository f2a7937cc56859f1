#pragma once

#include <string>
#include <vector>

namespace twintick::standalone {

/// `twintick::take_arguments`, for a program with this front end.
std::vector<std::string> take_own_arguments(int& argc, char** argv);

}  // namespace twintick::standalone
