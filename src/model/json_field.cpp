#include "model/json_field.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "model/input_error.h"
#include "model/results_file.h"
#include "text/format.h"

namespace twintick::model {
namespace {

/// What a document will cost, from one pass over its bytes before anything is allocated.
struct Outline {
  std::size_t deepest = 0;
  std::size_t values = 0;
  std::size_t members = 0;
  std::size_t containers = 0;
};

Outline outline_of(std::string_view bytes) {
  Outline outline;
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char byte = bytes[i];
    if (in_string) {
      i += byte == '\\' ? 1 : 0;
      in_string = byte != '"';
    } else if (byte == '"') {
      in_string = true;
    } else if (byte == '[' || byte == '{') {
      outline.deepest = std::max(outline.deepest, ++depth);
      ++outline.containers;
      ++outline.values;
    } else if ((byte == ']' || byte == '}') && depth > 0) {
      --depth;
    } else if (byte == ',') {
      ++outline.values;
    } else if (byte == ':') {
      ++outline.members;
    }
  }
  return outline;
}

void check_limits(const Outline& outline) {
  if (outline.deepest > max_nesting) {
    throw InputError(text::format(
        "nested deeper than the limit of {} levels; it is not a results file", max_nesting));
  }
  if (outline.values > max_values || outline.members + outline.containers > max_structures) {
    throw InputError(text::format(
        "holds more than the limit of {} values, or {} keys, objects and arrays; split the run "
        "with --filter",
        max_values, max_structures));
  }
}

std::size_t count_members(const Json& value) {  // NOLINT(misc-no-recursion): nesting is limited.
  std::size_t members = value.is_object() ? value.size() : 0;
  if (value.is_structured()) {
    for (const Json& child : value) {
      members += count_members(child);
    }
  }
  return members;
}

std::string syntax_problem(std::string_view bytes, std::size_t position) {
  if (position > bytes.size()) {
    return "the JSON ends too early; the file was cut short, so copy or save it again";
  }
  const std::string_view before = bytes.substr(0, std::max<std::size_t>(position, 1) - 1);
  const auto line = std::ranges::count(before, '\n') + 1;
  const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
  return text::format(
      "not valid JSON in UTF-8 at line {}, column {}; give a file that --out or --format json "
      "wrote",
      line, column);
}

/// Paths are searched for only on failure, so that reading a good file pays nothing for them.
std::optional<std::string> path_to(const Json& from, const Json* wanted) {  // NOLINT(*-recursion)
  if (&from == wanted) {
    return "";
  }
  if (!from.is_structured()) {
    return std::nullopt;
  }
  std::size_t index = 0;
  for (auto child = from.begin(); child != from.end(); ++child, ++index) {
    if (const auto rest = path_to(*child, wanted)) {
      return (from.is_object() ? "." + child.key() : text::format("[{}]", index)) + *rest;
    }
  }
  return std::nullopt;
}

/// Short, on one line and in ASCII, whatever the file holds.
std::string describe(const Json& value) {
  if (value.is_structured()) {
    return value.is_object() ? "an object" : "an array";
  }
  constexpr std::size_t longest = 60;
  const std::string shown = value.dump(-1, ' ', true, Json::error_handler_t::replace);
  return shown.size() > longest ? shown.substr(0, longest) + "..." : shown;
}

}  // namespace

std::shared_ptr<const Json> parse_json(std::string_view bytes) {
  const Outline outline = outline_of(bytes);
  check_limits(outline);
  // The parser would take a NUL for the end of the file.
  if (const std::size_t nul = bytes.find('\0'); nul != std::string_view::npos) {
    throw InputError(syntax_problem(bytes, nul + 1));
  }
  try {
    auto document = std::make_shared<const Json>(Json::parse(bytes.begin(), bytes.end()));
    if (count_members(*document) != outline.members) {
      throw InputError("an object has the same key twice; remove one of them");
    }
    return document;
  } catch (const Json::parse_error& error) {
    throw InputError(syntax_problem(bytes, error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("holds a number beyond 1e308, which no measurement gives");
  }
}

bool Field::is_object() const {
  return value_->is_object();
}

bool Field::is_null() const {
  return value_->is_null();
}

Field Field::get(const char* key) const {
  const auto member = find(key);
  if (!member) {
    fail(text::format("lacks \"{}\"", key));
  }
  return *member;
}

std::optional<Field> Field::find(const char* key) const {
  if (!is_object()) {
    must_be("an object");
  }
  const auto member = value_->find(key);
  if (member == value_->end() || member->is_null()) {
    return std::nullopt;
  }
  return Field(root_, &*member);
}

std::size_t Field::size() const {
  if (!value_->is_array()) {
    must_be("an array");
  }
  return value_->size();
}

Field Field::at(std::size_t index) const {
  return {root_, &value_->at(index)};
}

const std::string& Field::text() const {
  if (!value_->is_string()) {
    must_be("text");
  }
  return value_->get_ref<const std::string&>();
}

bool Field::flag() const {
  if (!value_->is_boolean()) {
    must_be("true or false");
  }
  return value_->get<bool>();
}

double Field::number(double min, double max) const {
  if (!value_->is_number()) {
    must_be("a number");
  }
  const double value = value_->get<double>();
  if (value < min || value > max) {
    must_be(text::format("a number from {:g} to {:g}", min, max));
  }
  return value + 0.0;  // Turns -0 into 0.
}

std::uint64_t Field::whole(std::uint64_t min, std::uint64_t max) const {
  const double value = value_->is_number() ? value_->get<double>() : -1;
  if (value != std::floor(value) || value < static_cast<double>(min) ||
      value > static_cast<double>(max) || value_->get<std::uint64_t>() > max) {
    must_be(text::format("a whole number from {} to {}", min, max));
  }
  return value_->get<std::uint64_t>();
}

std::uint32_t Field::whole32() const {
  return static_cast<std::uint32_t>(whole(0, std::numeric_limits<std::uint32_t>::max()));
}

std::size_t Field::choice(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) {
    std::string list;
    for (const std::string_view name : names) {
      list += text::format("{}\"{}\"", list.empty() ? "" : ", ", name);
    }
    must_be("one of " + list);
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::string Field::text_or_empty(const char* key) const {
  const auto member = find(key);
  return member ? member->text() : "";
}

bool Field::flag_or(const char* key, bool otherwise) const {
  const auto member = find(key);
  return member ? member->flag() : otherwise;
}

std::optional<double> Field::find_number(const char* key, double min, double max) const {
  const auto member = find(key);
  return member ? std::optional(member->number(min, max)) : std::nullopt;
}

void Field::must_be(std::string_view expected) const {
  fail(text::format("is {}, but must be {}", describe(*value_), expected));
}

void Field::fail(std::string_view problem) const {
  const std::string path = path_to(*root_, value_).value_or("");
  throw InputError(text::format("{} {}", path.empty() ? "the document" : path.substr(1), problem));
}

}  // namespace twintick::model
