#pragma once

#include <array>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "model/json_read.h"
#include "model/json_write.h"

// JSON for structs that twintick's own parts exchange. A struct lists its members once, in a
// specialisation of `fields`, and an enum its names in one of `names`. A missing key keeps the
// member's default. Results files, which come from outside, have a strict reader of their own.

namespace twintick::protocol {

using model::Json;

template <typename T>
inline constexpr auto fields = nullptr;
template <typename T>
inline constexpr auto names = nullptr;

template <typename T>
inline constexpr bool is_optional = false;
template <typename T>
inline constexpr bool is_optional<std::optional<T>> = true;
template <typename T>
inline constexpr bool is_vector = false;
template <typename T>
inline constexpr bool is_vector<std::vector<T>> = true;

template <typename T>
Json encode(const T& value) {
  if constexpr (std::is_same_v<T, model::Round>) {
    return model::write_round(value);
  } else if constexpr (std::is_same_v<T, model::Environment>) {
    return model::write_environment(value);
  } else if constexpr (is_optional<T>) {
    return value ? encode(*value) : Json();
  } else if constexpr (is_vector<T>) {
    Json array = Json::array();
    for (const auto& element : value) {
      array.push_back(encode(element));
    }
    return array;
  } else if constexpr (std::is_enum_v<T>) {
    return names<T>.at(static_cast<std::size_t>(value));
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else {
    Json object = Json::object();
    fields<T>(value, [&](const char* key, const auto& member) { object[key] = encode(member); });
    return object;
  }
}

template <typename T>
void decode(const Json& json, T& value) {
  if (json.is_null()) {
    return;
  }
  if constexpr (std::is_same_v<T, model::Round>) {
    value = model::read_round(json);
  } else if constexpr (std::is_same_v<T, model::Environment>) {
    value = model::read_environment(json);
  } else if constexpr (is_optional<T>) {
    decode(json, value.emplace());
  } else if constexpr (is_vector<T>) {
    for (const Json& element : json) {
      decode(element, value.emplace_back());
    }
  } else if constexpr (std::is_enum_v<T>) {
    for (std::size_t index = 0; index < names<T>.size(); ++index) {
      if (json.get_ref<const std::string&>() == names<T>[index]) {
        value = static_cast<T>(index);
      }
    }
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    json.get_to(value);
  } else {
    fields<T>(value, [&](const char* key, auto& member) {
      if (const auto found = json.find(key); found != json.end()) {
        decode(*found, member);
      }
    });
  }
}

template <typename T>
std::string to_text(const T& value) {
  return model::to_line(encode(value));
}

template <typename T>
T from_text(const std::string& text) {
  T value;
  decode(Json::parse(text), value);
  return value;
}

}  // namespace twintick::protocol
