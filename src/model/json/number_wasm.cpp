// The C library's strtod computes in 128 bits, whose emulation would add 16 kB to every module.

#include <emscripten.h>

#include "model/json/scalars.h"

// A double holds an address of any width, with no sign.
EM_JS_DEPS(twintick_number, "$UTF8ToString");
EM_JS(double, twintick_number_from, (double start, double size),
      { return Number(UTF8ToString(start, size)); });

namespace twintick::model {

double number_from(std::string_view text) {
  return twintick_number_from(static_cast<double>(reinterpret_cast<std::uintptr_t>(text.data())),
                              static_cast<double>(text.size()));
}

}  // namespace twintick::model
