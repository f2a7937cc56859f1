#include "model/json/field.h"

#include <cmath>

#include "model/concat.h"
#include "model/json/number.h"
#include "model/utf8.h"

namespace twintick::model {
namespace {

/// Paths are worked out only on failure, so that reading a good document pays nothing for them.
std::string path_to(const Document& document, std::uint32_t wanted) {
  std::string path;
  for (std::uint32_t node = 0; node != wanted;) {
    const std::uint32_t keys = document.first_byte(node) == '{' ? 1 : 0;
    std::size_t index = 0;
    for (node += 1 + keys; document[node].next <= wanted; ++index) {
      node = document[node].next + keys;
    }
    path += keys == 0 ? concat('[', index, ']')
                      : concat(path.empty() ? "" : ".", document.text(node - 1));
  }
  return path.empty() ? "the document" : path;
}

std::string escape_for(std::uint32_t code) {
  const auto unit = [](std::uint32_t value) { return "\\u" + hex_digits(value, 4); };
  return code < 0x10000 ? unit(code)
                        : unit(0xD800 + (code - 0x10000) / 0x400) + unit(0xDC00 + code % 0x400);
}

/// Short, on one line and in ASCII, whatever the document holds.
std::string excerpt_of(std::string_view token) {
  constexpr std::size_t longest = 60;
  std::string shown;
  while (!token.empty() && shown.size() <= longest) {
    const Character character = take_character(token);
    shown += character.code < 0x7F ? std::string(character.bytes) : escape_for(character.code);
  }
  return shown.size() > longest ? shown.substr(0, longest) + "..." : shown;
}

}  // namespace

std::string Document::subject_by_path(const Document& document, std::uint32_t node, bool shown) {
  std::string subject = path_to(document, node);
  if (shown) {
    const char first = document.first_byte(node);
    subject += " is ";
    subject += first == '{'   ? "an object"
               : first == '[' ? "an array"
                              : excerpt_of(document.token(node));
  }
  return subject;
}

bool Field::is_number() const {
  return first_byte() == '-' || (first_byte() >= '0' && first_byte() <= '9');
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
    const std::string_view quoted = document.token(name);
    const bool escaped = quoted.find('\\') != std::string_view::npos;
    if (escaped ? document.text(name) == key : quoted.substr(1, quoted.size() - 2) == key) {
      const Field member(document_, name + 1);
      return member.is_null() ? std::nullopt : std::optional(member);
    }
  }
  return std::nullopt;
}

std::vector<std::string> Field::keys() const {
  if (!is_object()) {
    must_be("an object");
  }
  const Document& document = *document_;
  std::vector<std::string> names;
  for (std::uint32_t name = node_ + 1; name < document[node_].next;
       name = document[name + 1].next) {
    names.push_back(document.text(name));
  }
  return names;
}

std::size_t Field::size() const {
  if (first_byte() != '[') {
    must_be("an array");
  }
  return (*document_)[node_].size;
}

Field Field::begin() const {
  return size() == 0 ? end() : Field(document_, node_ + 1);
}

std::string Field::text() const {
  if (first_byte() != '"') {
    must_be("text");
  }
  return document_->text(node_);
}

bool Field::flag() const {
  if (first_byte() != 't' && first_byte() != 'f') {
    must_be("true or false");
  }
  return first_byte() == 't';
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
