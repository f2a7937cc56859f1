#include "runner/platform/build_identity.h"

#include <version>

#include "model/concat.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/version.h>
#endif

// `twintick_add_suite` generates these.
extern "C" const char twintick_suite_name[];
extern "C" const char twintick_suite_flags[];

namespace twintick::platform {
namespace {

std::string compiler() {
#if defined(__EMSCRIPTEN__)
  return model::concat("Emscripten ", __EMSCRIPTEN_major__, ".", __EMSCRIPTEN_minor__, ".",
                       __EMSCRIPTEN_tiny__, " (clang ", __clang_major__, ")");
#elif defined(__clang__)
  return model::concat("clang ", __clang_major__, ".", __clang_minor__, ".", __clang_patchlevel__);
#else
  return model::concat("g++ ", __GNUC__, ".", __GNUC_MINOR__, ".", __GNUC_PATCHLEVEL__);
#endif
}

std::string standard_library() {
#ifdef _LIBCPP_VERSION
  // Two digits more from version 16 on.
  constexpr int per_major = _LIBCPP_VERSION >= 160000 ? 10000 : 1000;
  return model::concat("libc++ ", _LIBCPP_VERSION / per_major);
#else
  return model::concat("libstdc++ ", _GLIBCXX_RELEASE);
#endif
}

}  // namespace

model::Environment build_identity() {
  model::Environment environment;
  environment.compiler = compiler();
  environment.standard_library = standard_library();
  environment.flags = twintick_suite_flags;
  return environment;
}

std::string suite_name() {
  return twintick_suite_name;
}

}  // namespace twintick::platform
