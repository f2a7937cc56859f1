#pragma once

#include <cstddef>
#include <string_view>

#include "model/results_fields.h"

namespace twintick::model {

/// How files and reports spell a value of one of the model's enumerations.
template <typename Enum>
requires std::is_enum_v<Enum>
constexpr std::string_view name_of(Enum value) {
  return names<Enum>.at(static_cast<std::size_t>(value));
}

}  // namespace twintick::model
