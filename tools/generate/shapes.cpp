// Prints what the field lists say about each type, in the words of JSON Schema, for generate.js.

#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <typeinfo>

#include "core/module/core_fields.h"
#include "core/module/history_fields.h"
#include "model/results_file.h"

namespace twintick::model {
namespace {

/// By their names in C++, within the namespace `twintick`.
std::map<std::string, JsonObject> definitions;

std::string name_in_cpp(const std::type_info& type) {
  char* demangled = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  std::string name = demangled;
  std::free(demangled);
  return name.substr(name.find("::") + 2);
}

template <typename T>
JsonObject shape_of(const Rule& rule = always);

JsonObject array_of(const JsonObject& entry) {
  return JsonObject().add("type", "array").add("items", entry);
}

template <typename T>
JsonObject member_shape(const T& blank, const Rule& rule, bool in_table) {
  if (in_table) {
    return array_of(shape_of<T>(rule));
  }
  if constexpr (is_optional<T>) {
    if (rule.left_out_if_usual) {
      return shape_of<typename T::value_type>(rule);
    }
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    if (!rule.must_be_there) {
      return shape_of<T>(rule).add("default", encode(blank));
    }
  }
  return shape_of<T>(rule);
}

/// `required` has the keys that reading needs, and `written` those that writing never leaves out.
template <typename T>
JsonObject struct_shape() {
  JsonArray needed;
  JsonArray written;
  JsonObject properties;
  const T blank{};
  fields<T>(blank, [&](const char* key, const auto& member, const Rule& rule = always,
                       const char* description = nullptr) {
    JsonObject shape = member_shape(member, rule, leading_column<T> != nullptr);
    properties.add(key, description ? shape.add("description", description) : shape);
    if (rule.must_be_there) {
      needed.add(key);
    }
    if (!rule.left_out_if_usual) {
      written.add(key);
    }
  });
  return JsonObject()
      .add("type", "object")
      .add("required", needed)
      .add("written", written)
      .add("properties", properties);
}

template <typename T>
JsonObject number_shape(const Rule& rule) {
  JsonObject shape;
  shape.add("type", std::is_integral_v<T> ? "integer" : "number");
  const Rule bounds = bounded<T>(rule);
  if (bounds.min != always.min) {
    shape.add("minimum", bounds.min);
  }
  return bounds.max != always.max ? shape.add("maximum", bounds.max) : shape;
}

template <typename T>
JsonObject shape_of(const Rule& rule) {
  if constexpr (is_optional<T>) {
    const JsonObject null = JsonObject().add("type", "null");
    return JsonObject().add("anyOf",
                            JsonArray().add(shape_of<typename T::value_type>(rule)).add(null));
  } else if constexpr (is_table<T>) {
    return shape_of<typename T::value_type>();
  } else if constexpr (is_vector<T>) {
    return array_of(shape_of<typename T::value_type>(rule));
  } else if constexpr (std::is_same_v<T, std::string>) {
    return JsonObject().add("type", "string");
  } else if constexpr (std::is_same_v<T, bool>) {
    return JsonObject().add("type", "boolean");
  } else if constexpr (std::is_arithmetic_v<T>) {
    return number_shape<T>(rule);
  } else {
    const std::string name = name_in_cpp(typeid(T));
    if constexpr (std::is_enum_v<T>) {
      definitions.emplace(name, JsonObject().add("enum", json_array(names<T>)));
    } else if (!definitions.contains(name)) {
      definitions.emplace(name, struct_shape<T>());
    }
    return JsonObject().add("$ref", name);
  }
}

template <typename... Types>
JsonArray shapes_of() {
  JsonArray shapes;
  (shapes.add(shape_of<Types>()), ...);
  return shapes;
}

JsonObject all_shapes() {
  JsonObject all;
  all.add("results", shape_of<Results>())
      .add("history", shape_of<history::Record>())
      .add("historyVersion", history::format_version)
      .add("toScripts",
           shapes_of<options::Invocation, options::Output, search::BisectionStep,
                     history::SearchStep, session::Action, protocol::Hello, protocol::Reply>())
      .add("fromScripts",
           shapes_of<options::Caller, options::Settings, session::Setup, session::Outcome,
                     session::LoadSpan, report::RemoteRun, size::Shipment, history::SearchSetup,
                     history::Build, history::Selection>())
      .add("formatVersion", format_version)
      .add("maxTargets", max_targets)
      .add("maxCells", max_cells)
      .add("emptyAsNothing", empty_as_nothing);
  JsonObject named;
  for (const auto& [name, shape] : definitions) {
    named.add(name, shape);
  }
  return all.add("definitions", named);
}

}  // namespace
}  // namespace twintick::model

int main() {
  std::puts(twintick::model::all_shapes().encoded().c_str());
}
