#include "model/json/document.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "model/concat.h"
#include "model/json/number.h"
#include "model/utf8.h"

namespace twintick::model {
namespace {

/// Each of these removes what it reads from `rest`, and stops at the first wrong byte.

bool take_prefix(std::string_view& rest, std::string_view prefix) {
  for (const char byte : prefix) {
    if (!rest.starts_with(byte)) {
      return false;
    }
    rest.remove_prefix(1);
  }
  return true;
}

/// The position in `choices` of the next byte, or npos.
std::size_t take_one_of(std::string_view& rest, std::string_view choices) {
  const std::size_t found = rest.empty() ? std::string_view::npos : choices.find(rest.front());
  rest.remove_prefix(found == std::string_view::npos ? 0 : 1);
  return found;
}

bool take_digits(std::string_view& rest) {
  const std::size_t before = rest.size();
  while (!rest.empty() && rest.front() >= '0' && rest.front() <= '9') {
    rest.remove_prefix(1);
  }
  return rest.size() < before;
}

bool take_number(std::string_view& rest) {
  take_prefix(rest, "-");
  if (!(take_prefix(rest, "0") || take_digits(rest)) ||
      (take_prefix(rest, ".") && !take_digits(rest))) {
    return false;
  }
  if (take_one_of(rest, "eE") == std::string_view::npos) {
    return true;
  }
  take_one_of(rest, "+-");
  return take_digits(rest);
}

bool take_code_unit(std::string_view& rest, std::uint32_t& unit) {
  unit = 0;
  for (int count = 0; count < 4; ++count) {
    const std::size_t digit = take_one_of(rest, "0123456789abcdefABCDEF");
    if (digit == std::string_view::npos) {
      return false;
    }
    unit = unit * 16 + static_cast<std::uint32_t>(digit < 16 ? digit : digit - 6);
  }
  return true;
}

/// What follows a backslash.
bool take_escape(std::string_view& rest, std::uint32_t& code) {
  if (const std::size_t found = take_one_of(rest, "\"\\/bfnrt"); found != std::string_view::npos) {
    code = static_cast<std::uint8_t>("\"\\/\b\f\n\r\t"[found]);
    return true;
  }
  if (!take_prefix(rest, "u") || !take_code_unit(rest, code)) {
    return false;
  }
  if (code < 0xD800 || code > 0xDFFF) {
    return true;
  }
  std::uint32_t low = 0;
  if (code >= 0xDC00 || !take_prefix(rest, "\\u") || !take_code_unit(rest, low)) {
    return false;
  }
  code = 0x10000 + (code - 0xD800) * 0x400 + low % 0x400;
  return low >= 0xDC00 && low <= 0xDFFF;
}

bool take_string(std::string_view& rest, std::string& text) {
  if (!take_prefix(rest, "\"")) {
    return false;
  }
  while (!take_prefix(rest, "\"")) {
    if (std::uint32_t code = 0; take_prefix(rest, "\\")) {
      if (!take_escape(rest, code)) {
        return false;
      }
      append_character(text, code);
      continue;
    }
    std::string_view after = rest;
    const Character character = rest.empty() ? Character{} : take_character(after);
    if (!character.valid || character.code < ' ') {
      // A text that is cut inside a character ends too early.
      rest.remove_prefix(rest.size() < 4 && !character.valid ? rest.size() : 0);
      return false;
    }
    text += character.bytes;
    rest = after;
  }
  return true;
}

}  // namespace

SyntaxError::SyntaxError(std::size_t offset)
    : InputError(concat("not valid JSON after ", offset, " bytes")), offset_(offset) {}

// NOLINTBEGIN(misc-no-recursion): nesting is limited.
class Document::Parser {
 public:
  explicit Parser(Document& document) : document_(document), rest_(document.bytes_) {}

  void read_all() {
    if (constexpr std::string_view mark = "\uFEFF"; rest_.starts_with(mark)) {
      rest_.remove_prefix(mark.size());
    }
    read_value(0);
    expect(rest_.empty());
  }

 private:
  [[nodiscard]] std::uint32_t offset() const {
    return static_cast<std::uint32_t>(document_.bytes_.size() - rest_.size());
  }

  void expect(bool right) const {
    if (!right) {
      throw SyntaxError(offset());
    }
  }

  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  /// With the space around it.
  void read_value(std::size_t depth) {
    skip_space();
    std::vector<Node>& nodes = document_.nodes_;
    const std::size_t index = nodes.size();
    nodes.push_back({offset(), 0, 0});
    const bool container = rest_.starts_with('{') || rest_.starts_with('[');
    const std::uint32_t size = container ? read_entries(depth + 1) : read_scalar();
    nodes[index].size = size;
    nodes[index].next = static_cast<std::uint32_t>(nodes.size());
    skip_space();
  }

  std::uint32_t read_scalar() {
    const std::uint32_t start = offset();
    text_.clear();
    if (rest_.starts_with('"')) {
      expect(take_string(rest_, text_));
    } else if (const std::size_t word = take_one_of(rest_, "tfn"); word != std::string_view::npos) {
      expect(take_prefix(rest_, word == 0 ? "rue" : word == 1 ? "alse" : "ull"));
    } else {
      expect(take_number(rest_));
      check_range(document_.bytes_.substr(start, offset() - start));
    }
    return offset() - start;
  }

  static void check_range(std::string_view number) {
    const bool may_overflow = number.size() > 308 || number.find_first_of("eE") < number.size();
    if (may_overflow && std::isinf(number_from(number))) {
      throw InputError("holds a number beyond 1e308, which no measurement gives");
    }
  }

  std::uint32_t read_entries(std::size_t depth) {
    expect(depth <= max_nesting);
    const bool object = take_one_of(rest_, "{[") == 0;
    const std::string_view close = object ? "}" : "]";
    std::set<std::string> keys;
    std::uint32_t entries = 0;
    for (skip_space(); !take_prefix(rest_, close); ++entries) {
      expect(entries == 0 || take_prefix(rest_, ","));
      if (object) {
        read_key(keys);
      }
      read_value(depth);
    }
    return entries;
  }

  void read_key(std::set<std::string>& keys) {
    skip_space();
    expect(rest_.starts_with('"'));
    read_value(0);
    expect(take_prefix(rest_, ":"));
    if (!keys.insert(text_).second) {
      throw InputError("an object has the same key twice; remove one of them");
    }
  }

  Document& document_;
  std::string_view rest_;
  /// Of the last string.
  std::string text_;
};
// NOLINTEND(misc-no-recursion)

void Document::parse() {
  Parser(*this).read_all();
}

std::string Document::text(std::uint32_t node) const {
  std::string_view quoted = token(node);
  std::string text;
  take_string(quoted, text);
  return text;
}

}  // namespace twintick::model
