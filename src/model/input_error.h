#pragma once

#include <stdexcept>

namespace twintick::model {

/// Bad usage, input or environment. The message is one line, and the exit status is 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace twintick::model
