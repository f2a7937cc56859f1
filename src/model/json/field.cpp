#include "model/json/field.h"

#include <array>
#include <cmath>

#include "model/concat.h"
#include "model/json/scalars.h"

namespace twintick::model {
namespace {

/// Paths are worked out only on failure, so that reading a good document pays nothing for them.
std::string path_to(const Document& document, std::uint32_t wanted) {
  std::string path;
  for (std::uint32_t node = 0; node != wanted;) {
    const std::uint32_t keys = document[node].kind == Document::Kind::Object ? 1 : 0;
    std::size_t index = 0;
    for (node += 1 + keys; document[node].next <= wanted; ++index) {
      node = document[node].next + keys;
    }
    path += keys == 0 ? concat('[', index, ']')
                      : concat(path.empty() ? "" : ".", document.token(node - 1));
  }
  return path.empty() ? "the document" : path;
}

/// Short, on one line and in ASCII, whatever the document holds.
std::string excerpt_of(const Document& document, std::uint32_t node) {
  constexpr std::size_t longest = 60;
  const Document::Kind kind = document[node].kind;
  if (kind != Document::Kind::Number && kind != Document::Kind::Text) {
    constexpr std::array words{"null", "false", "true", "", "", "an array", "an object"};
    return words.at(static_cast<std::size_t>(kind));
  }
  const std::string_view start = document.token(node).substr(0, 2 * longest);
  const std::string shown =
      kind == Document::Kind::Text ? ascii_string_literal(start) : std::string(start);
  return shown.size() > longest ? shown.substr(0, longest) + "..." : shown;
}

}  // namespace

std::string Document::subject_by_path(const Document& document, std::uint32_t node, bool shown) {
  return path_to(document, node) + (shown ? " is " + excerpt_of(document, node) : "");
}

Field Field::get(std::string_view key) const {
  const auto member = find(key);
  if (!member) {
    fail(concat("lacks \"", key, '"'));
  }
  return *member;
}

std::optional<Field> Field::find(std::string_view key) const {
  if (!is_object()) {
    must_be("an object");
  }
  const Document& document = *document_;
  for (std::uint32_t name = node_ + 1; name < document[node_].next;
       name = document[name + 1].next) {
    if (document.token(name) == key) {
      const Field member(document_, name + 1);
      return member.is_null() ? std::nullopt : std::optional(member);
    }
  }
  return std::nullopt;
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  if (!is_object()) {
    must_be("an object");
  }
  const Document& document = *document_;
  std::vector<std::pair<std::string, Field>> all;
  for (std::uint32_t name = node_ + 1; name < document[node_].next;
       name = document[name + 1].next) {
    all.emplace_back(document.token(name), Field(document_, name + 1));
  }
  return all;
}

std::size_t Field::size() const {
  if (kind() != Kind::Array) {
    must_be("an array");
  }
  return (*document_)[node_].size;
}

Field Field::begin() const {
  return size() == 0 ? end() : Field(document_, node_ + 1);
}

std::string Field::text() const {
  if (!is_text()) {
    must_be("text");
  }
  return std::string(document_->token(node_));
}

bool Field::flag() const {
  if (kind() != Kind::True && kind() != Kind::False) {
    must_be("true or false");
  }
  return kind() == Kind::True;
}

double Field::number(double min, double max) const {
  if (!is_number()) {
    must_be("a number");
  }
  const double value = number_from(document_->token(node_));
  if (value < min || value > max) {
    must_be(concat("a number from ", min, " to ", max));
  }
  return value + 0.0;  // Turns -0 into 0.
}

std::int64_t Field::whole(std::int64_t min, std::int64_t max) const {
  // The number after `max_whole` is the one that rounds into the range.
  const bool exact = is_number() && !document_->token(node_).ends_with("9007199254740993");
  const double value = exact ? number_from(document_->token(node_)) : NAN;
  if (value != std::floor(value) || value < static_cast<double>(min) ||
      value > static_cast<double>(max)) {
    must_be(concat("a whole number from ", min, " to ", max));
  }
  return static_cast<std::int64_t>(value);
}

std::size_t Field::choice(std::span<const char* const> names) const {
  const std::string given = text();
  std::string list;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (given == names[index]) {
      return index;
    }
    list += concat(index == 0 ? "\"" : ", \"", names[index], '"');
  }
  must_be(concat("one of ", list));
}

void Field::must_be(std::string_view expected) const {
  throw InputError(concat(document_->subject(node_, true), ", but must be ", expected));
}

void Field::fail(std::string_view problem) const {
  throw InputError(concat(document_->subject(node_, false), ' ', problem));
}

}  // namespace twintick::model
