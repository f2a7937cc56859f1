#include "model/json/document.h"

#include <cmath>
#include <set>

#include "model/concat.h"
#include "model/json/library.h"
#include "model/json/scalars.h"

namespace twintick::model {
namespace {

[[noreturn]] void refuse_huge_number() {
  throw InputError("holds a number beyond 1e308, which no measurement gives");
}

}  // namespace

SyntaxError::SyntaxError(std::size_t offset)
    : InputError(concat("not valid JSON after ", offset, " bytes")), offset_(offset) {}

/// Appends a node for each value. The reader recurses, so this also limits the nesting.
class Document::Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  Handler(Document& document, const rapidjson::InsituStringStream& stream, Dialect dialect)
      : document_(document), stream_(stream), strict_(dialect == Dialect::Strict) {}

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): that is how a handler is written.
  bool Null() { return add(Kind::Null); }
  bool Bool(bool flag) { return add(flag ? Kind::True : Kind::False); }
  bool StartArray() { return open(Kind::Array); }
  bool StartObject() { return open(Kind::Object); }

  bool RawNumber(const char* start, std::uint32_t size, bool /*copy*/) {
    const std::string_view number(start, size);
    if (number[number.starts_with('-') ? 1 : 0] > '9') {
      refuse_if(strict_, start);
      return Null();
    }
    const bool may_overflow = size > 308 || number.find_first_of("eE") < size;
    if (may_overflow && std::isinf(number_from(number))) {
      refuse_huge_number();
    }
    return add(Kind::Number, offset_of(start), size);
  }

  bool String(const char* start, std::uint32_t size, bool /*copy*/) {
    // Release 1.1.0 decodes the second half of a surrogate pair even where it stands alone.
    const std::string_view text(start, size);
    refuse_if(text.find('\xED') < size && well_formed(text) != text, start);
    return add(Kind::Text, offset_of(start), size);
  }

  bool EndArray(std::uint32_t entries) {
    Node& node = document_.nodes_[innermost_];
    innermost_ = node.next;
    --depth_;
    node.size = entries;
    node.next = count();
    return true;
  }

  bool EndObject(std::uint32_t entries) {
    std::set<std::string> keys;
    for (std::uint32_t key = innermost_ + 1; strict_ && key < count();
         key = document_[key + 1].next) {
      if (!keys.insert(std::string(document_.token(key))).second) {
        throw InputError("an object has the same key twice; remove one of them");
      }
    }
    return EndArray(entries);
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  [[nodiscard]] std::uint32_t count() const {
    return static_cast<std::uint32_t>(document_.nodes_.size());
  }

  std::uint32_t offset_of(const char* place) const {
    return static_cast<std::uint32_t>(place - document_.bytes_.data());
  }

  void refuse_if(bool wrong, const char* place) const {
    if (wrong) {
      throw SyntaxError(offset_of(place));
    }
  }

  bool add(Kind kind, std::uint32_t offset = 0, std::uint32_t size = 0) {
    document_.nodes_.push_back({kind, offset, size, count() + 1});
    return true;
  }

  /// Until it ends, its `next` is the container around it.
  bool open(Kind kind) {
    refuse_if(++depth_ > max_nesting, stream_.src_ - 1);
    add(kind);
    document_.nodes_.back().next = innermost_;
    innermost_ = count() - 1;
    return true;
  }

  Document& document_;
  const rapidjson::InsituStringStream& stream_;
  bool strict_;
  std::uint32_t innermost_ = 0;
  std::size_t depth_ = 0;
};

Document::Document(std::string_view bytes, Dialect dialect, Subject subject) : subject_(subject) {
  // The reader takes all bytes of a character before it looks at them, even past the end.
  bytes_.resize(bytes.size() + 3);
  bytes.copy(bytes_.data(), bytes.size());
  rapidjson::InsituStringStream stream(bytes_.data());
  if (constexpr std::string_view mark = "\uFEFF"; bytes.starts_with(mark)) {
    stream.src_ += mark.size();
  }
  constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseValidateEncodingFlag |
                             rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseNanAndInfFlag;
  Handler handler(*this, stream, dialect);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, handler);
  if (result.Code() == rapidjson::kParseErrorNumberTooBig) {
    refuse_huge_number();
  }
  const bool at_end = stream.Tell() >= bytes.size();
  if (result.IsError()) {
    throw SyntaxError(at_end ? bytes.size() : result.Offset());
  }
  // It takes a null byte for the end.
  if (!at_end) {
    throw SyntaxError(stream.Tell());
  }
}

}  // namespace twintick::model
