#include "model/json/scalars.h"

#include <array>
#include <charconv>
#include <cmath>

#include "model/concat.h"
#include "model/json/library.h"

namespace twintick::model {
namespace {

struct TextStream {
  using Ch = char;

  void Put(char byte) { append_part(text, byte); }
  void Flush() {}
  // Release 1.1.0 uses this before it declares its own.
  friend void PutUnsafe(TextStream& stream, char byte) { stream.Put(byte); }

  std::string text;
};

template <typename Encoding>
std::string literal_in(std::string_view text) {
  const std::string characters = well_formed(text);
  TextStream stream;
  rapidjson::Writer<TextStream, rapidjson::UTF8<>, Encoding>(stream).String(
      characters.c_str(), static_cast<rapidjson::SizeType>(characters.size()));
  return std::move(stream.text);
}

}  // namespace

std::string whole_text(bool negative, std::uint64_t size) {
  std::array<char, 22> text{'-'};
  std::to_chars(&text[1], &text.back(), size);
  return &text[negative ? 0 : 1];
}

std::string number_text(double value) {
  if (!std::isfinite(value)) {
    return std::isnan(value) ? "nan" : value < 0 ? "-inf" : "inf";
  }
  TextStream stream;
  rapidjson::Writer<TextStream>(stream).Double(value + 0.0);  // Turns -0 into 0.
  // Whole numbers get no ".0", so that a file reads the same after any JSON tool saved it.
  const std::string_view text = stream.text;
  return std::string(text.substr(0, text.size() - (text.ends_with(".0") ? 2 : 0)));
}

Character take_character(std::string_view& text) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  unsigned code = 0;
  const bool valid = rapidjson::UTF8<>::Decode(stream, &code);
  const std::string_view bytes = text.substr(0, valid ? stream.Tell() : 1);
  text.remove_prefix(bytes.size());
  return valid ? Character{code, bytes} : Character{0xFFFD, "\uFFFD"};
}

std::string well_formed(std::string_view text) {
  std::string characters;
  while (!text.empty()) {
    characters += take_character(text).bytes;
  }
  return characters;
}

std::string string_literal(std::string_view text) {
  return literal_in<rapidjson::UTF8<>>(text);
}

std::string ascii_string_literal(std::string_view text) {
  return literal_in<rapidjson::ASCII<>>(text);
}

}  // namespace twintick::model
