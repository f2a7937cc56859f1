#include "model/json_text.h"

#include <cmath>

#include "model/concat.h"

namespace twintick::model {

JsonText::JsonText(std::string_view text) : encoded_(string_literal(text)) {}

JsonText::JsonText(double number)
    : encoded_(std::isfinite(number) ? number_text(number) : "null") {}

void JsonText::append(std::string_view prefix, const JsonText& value, bool on_own_line) {
  const char close = encoded_.back();
  encoded_.pop_back();
  if (encoded_.size() > 1) {
    encoded_ += ",";
  }
  if (on_own_line) {
    encoded_ += "\n";
  }
  encoded_ += prefix;
  encoded_ += value.encoded_;
  append_part(encoded_, close);
}

JsonObject& JsonObject::add(std::string_view key, const JsonText& value) {
  append(concat(JsonText(key).encoded(), ':'), value, layout_ == Layout::LinePerEntry);
  return *this;
}

}  // namespace twintick::model
