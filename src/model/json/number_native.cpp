#include <clocale>
#include <cstdlib>

#include "model/concat.h"
#include "model/json/scalars.h"

namespace twintick::model {

double number_from(std::string_view text) {
  const std::size_t point = text.find('.');
  const std::string local =
      point == std::string_view::npos
          ? std::string(text)
          : concat(text.substr(0, point), std::localeconv()->decimal_point, text.substr(point + 1));
  return std::strtod(local.c_str(), nullptr);
}

}  // namespace twintick::model
