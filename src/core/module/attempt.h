#pragma once

#include <emscripten/val.h>

#include <type_traits>

#include "core/module/core_fields.h"
#include "core/report/text/unicode.h"
#include "model/input_error.h"

namespace twintick::module {

/// Exceptions do not cross to JavaScript: the answer is `{value}`, `{refusal}` or `{fault}`.
template <typename Work>
emscripten::val attempt(Work work) {
  auto answer = emscripten::val::object();
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
    } else {
      answer.set("value", work());
    }
  } catch (const model::InputError& error) {
    answer.set("refusal", report::printable(error.what()));
  } catch (const std::bad_alloc&) {
    answer.set("refusal", "out of memory: the results are too large");
  } catch (const std::exception& error) {
    answer.set("fault", std::string(error.what()));
  }
  return answer;
}

/// Not through JSON, since a report can be very long.
inline emscripten::val to_object(const options::Output& output) {
  auto object = emscripten::val::object();
  model::for_each_field(output, [&](const char* key, const auto& member, const model::Rule&) {
    object.set(key, member);
  });
  return object;
}

}  // namespace twintick::module
