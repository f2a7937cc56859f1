#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "model/json/scalars.h"

// JSON composed as text. Unlike a tree, it keeps keys in the order written and needs no more memory
// than the document. json/codec.h writes whole structs with it.

namespace twintick::model {

/// One encoded JSON value.
class JsonText {
 public:
  // NOLINTBEGIN(google-explicit-constructor): values convert where they are added.
  /// Bytes that are not UTF-8 become U+FFFD.
  JsonText(std::string_view text);
  JsonText(const std::string& text) : JsonText(std::string_view(text)) {}
  JsonText(const char* text) : JsonText(std::string_view(text)) {}
  /// What is not finite becomes null.
  JsonText(double number);
  JsonText(bool flag) : encoded_(flag ? "true" : "false") {}
  template <std::integral Integer>
  JsonText(Integer number) : encoded_(number_text(number)) {}
  JsonText(std::nullopt_t /*absent*/) : encoded_("null") {}
  template <typename T>
  JsonText(const std::optional<T>& value) : JsonText(value ? JsonText(*value) : std::nullopt) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] const std::string& encoded() const { return encoded_; }

 protected:
  JsonText(char open, char close) : encoded_{open, close} {}

  /// Reopens the object or array for one more entry, and closes it again.
  void append(std::string_view prefix, const JsonText& value, bool on_own_line);

 private:
  std::string encoded_;
};

enum class Layout { OneLine, LinePerEntry };

class JsonObject : public JsonText {
 public:
  explicit JsonObject(Layout layout = Layout::OneLine) : JsonText('{', '}'), layout_(layout) {}

  JsonObject& add(std::string_view key, const JsonText& value);

 private:
  Layout layout_;
};

class JsonArray : public JsonText {
 public:
  explicit JsonArray(Layout layout = Layout::OneLine) : JsonText('[', ']'), layout_(layout) {}

  JsonArray& add(const JsonText& value) {
    append("", value, layout_ == Layout::LinePerEntry);
    return *this;
  }

 private:
  Layout layout_;
};

template <typename Range, typename Encode>
JsonArray json_array(const Range& items, Encode encode, Layout layout = Layout::OneLine) {
  JsonArray array(layout);
  for (const auto& item : items) {
    array.add(encode(item));
  }
  return array;
}

template <typename Range>
JsonArray json_array(const Range& items) {
  return json_array(items, [](const auto& item) { return JsonText(item); });
}

}  // namespace twintick::model
