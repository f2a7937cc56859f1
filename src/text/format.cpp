#define FMT_HEADER_ONLY
#include "text/format.h"

#include <fmt/format.h>

namespace twintick::text {

std::string vformat(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace twintick::text
