#include <emscripten/bind.h>

#include "codec.h"

EMSCRIPTEN_BINDINGS(codec) {
  emscripten::function(
      "encode", +[](const std::string& bytes) { return encode(bytes); });
}
